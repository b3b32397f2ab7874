# Attaches the APK to the release for each version tag. docs/quest.md says how to set the secrets.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  apk:
    # This runner has the Android SDK, the NDK and Java.
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4

      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --target aarch64-linux-android
          rustup override set 1.95.0

      - name: Build and check the APK
        env:
          KEYSTORE_BASE64: ${{ secrets.KEYSTORE_BASE64 }}
          HEARTHLING_KEYSTORE_PASSWORD: ${{ secrets.KEYSTORE_PASSWORD }}
          HEARTHLING_KEYSTORE: ${{ runner.temp }}/signing.p12
        run: |
          # A release with a new key could not be installed over the last one.
          if [[ -z $KEYSTORE_BASE64 || -z $HEARTHLING_KEYSTORE_PASSWORD ]]; then
            echo "::error::Set the secrets KEYSTORE_BASE64 and KEYSTORE_PASSWORD"
            exit 1
          fi
          base64 --decode <<<"$KEYSTORE_BASE64" >"$HEARTHLING_KEYSTORE"
          unset KEYSTORE_BASE64
          android/build
          android/check target/hearthling.apk

      - name: Attach it to the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" target/hearthling.apk target/hearthling-symbols.so --clobber
