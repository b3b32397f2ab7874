# shellcheck shell=bash
# Puts the speech model among an APK's assets. To be sourced from the root.

# add_speech_model FOLDER CALLER: a relative HEARTHLING_VOICE_MODEL is from the caller's folder.
# Without the model the APK is still built, as the game needs it only to hear.
add_speech_model() {
    local assets=$PWD/$1 folder=${HEARTHLING_VOICE_MODEL:-}
    [[ -z $folder ]] || folder=$(cd "$2" && cd "$folder" && pwd) || fail "HEARTHLING_VOICE_MODEL names no folder"
    mkdir -p "$assets"
    cargo build --locked --package speech_model
    if HEARTHLING_VOICE_MODEL=$folder cargo run --quiet --locked --package speech_model -- "$assets/whisper-tiny.cut"; then
        {
            echo "whisper-tiny.cut is part of the encoder of OpenAI's whisper-tiny, rounded to 8 bits."
            echo "OpenAI's repository gives it under the MIT licence, and its model card under Apache-2.0."
            echo
            sed 's/^Copyright .*/Copyright (c) 2022 OpenAI/' LICENSE-MIT
            echo
            cat LICENSE-APACHE
        } >"$assets/whisper-tiny-licences.txt"
    else
        echo "warning: this APK will have no speech model, so its dragon cannot hear" >&2
    fi
}
