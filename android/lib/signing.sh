# shellcheck shell=bash
# Android installs an update only if it has the same key, so the key is made once and kept.

need_signing_key() {
    KEYSTORE=${HEARTHLING_KEYSTORE:-${XDG_CONFIG_HOME:-$HOME/.config}/hearthling/signing.p12}
    if [[ ! -f $KEYSTORE ]]; then
        [[ -z ${HEARTHLING_KEYSTORE:-} ]] || fail "the signing key $KEYSTORE does not exist"
        (
            umask 077
            mkdir -p "${KEYSTORE%/*}"
            echo "${HEARTHLING_KEYSTORE_PASSWORD:-$(od -An -tx1 -N 16 /dev/urandom | tr -d ' \n')}" >"$KEYSTORE.password"
            keytool -genkeypair -keystore "$KEYSTORE" -storetype PKCS12 -storepass:file "$KEYSTORE.password" \
                -alias hearthling -dname CN=Hearthling -keyalg RSA -keysize 3072 -validity 20000
        )
        echo "Made the signing key $KEYSTORE. Keep it and its password file, to install updates." >&2
    fi
    [[ -n ${HEARTHLING_KEYSTORE_PASSWORD:-} || -f $KEYSTORE.password ]] ||
        fail "set HEARTHLING_KEYSTORE_PASSWORD, or put the password in $KEYSTORE.password"
}

# sign FROM TO
sign() {
    # For SDK 32 alone apksigner would write only scheme v3, and Meta asks for v2.
    HEARTHLING_KEYSTORE_PASSWORD=${HEARTHLING_KEYSTORE_PASSWORD:-$(cat "$KEYSTORE.password")} \
        apksigner sign --ks "$KEYSTORE" --ks-pass env:HEARTHLING_KEYSTORE_PASSWORD --min-sdk-version 24 \
        --v1-signing-enabled false --v2-signing-enabled true --v4-signing-enabled false --out "$2" "$1"
}
