//! Finds the speech model on a desktop, or fetches it from its publisher and keeps the cut.
//!
//! `android/speech_model` builds this file too, so it uses nothing of the crate but the weights.

use std::{
    error::Error,
    fs::{self, File},
    io::{Read, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use super::weights::{self, CutWeights};

/// Names a folder that holds the model. Nothing is then fetched, and nothing is written there.
const FOLDER_VARIABLE: &str = "HEARTHLING_VOICE_MODEL";
/// Names a mirror of the hub, as it does for Hugging Face's own tools.
const HUB_VARIABLE: &str = "HF_ENDPOINT";
const HUB: &str = "https://huggingface.co";
const REVISION: &str = "openai/whisper-tiny/resolve/169d4a4341b33bc18d8881c4b69c2e104e1cc0af";
/// The publisher's file, its size and its hash.
const WHOLE: &str = "model.safetensors";
const WHOLE_BYTES: u64 = 151_061_672;
const WHOLE_SHA256: &str = "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395";
const CUT: &str = "whisper-tiny.cut";
/// The longest wait for the hub to answer, or to send more.
const ANSWER_WITHIN: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("the speech model could not be fetched from {0}: {1}")]
    NotFetched(String, String),
    #[error("the speech model in {0} cannot be used: {1}")]
    Unusable(PathBuf, String),
}

/// Returns the cut weights. During a download, `progress` is told of each new per cent, and may end it.
pub fn load(progress: &mut dyn FnMut(u8) -> ControlFlow<()>) -> Result<Vec<u8>, ModelError> {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()) {
        let folder = PathBuf::from(folder);
        return read_folder(&folder).map_err(|cause| ModelError::Unusable(folder, cause));
    }
    let cache = dirs::cache_dir().map(|cache| cache.join("hearthling").join("speech"));
    if let Some(Ok(cut)) = cache.as_deref().map(read_folder) {
        return Ok(cut);
    }
    let hub = std::env::var(HUB_VARIABLE).unwrap_or(HUB.into());
    let url = format!("{}/{REVISION}/{WHOLE}", hub.trim_end_matches('/'));
    let whole = download(&url, progress).map_err(|error| error.to_string());
    let cut = whole
        .and_then(|whole| checked_cut(&whole))
        .map_err(|cause| ModelError::NotFetched(hub, cause))?;
    if let Some(folder) = cache
        && let Err(error) = keep(&cut, &folder)
    {
        let _ = writeln!(
            std::io::stderr(),
            "the speech model will be fetched again, as {} cannot be written: {error}",
            folder.display()
        );
    }
    Ok(cut)
}

/// The folder holds the game's cut, or else the publisher's file.
fn read_folder(folder: &Path) -> Result<Vec<u8>, String> {
    let read = |name: &str| {
        let mut bytes = Vec::new();
        let file = File::open(folder.join(name));
        let read = file.and_then(|file| file.take(WHOLE_BYTES + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| format!("cannot read {name}: {error}"))
    };
    if !folder.join(CUT).exists() {
        return checked_cut(&read(WHOLE)?);
    }
    let cut = read(CUT)?;
    CutWeights::open(&cut).map_err(|cause| format!("{CUT} is damaged: {cause}"))?;
    Ok(cut)
}

fn checked_cut(whole: &[u8]) -> Result<Vec<u8>, String> {
    let hash: String = Sha256::digest(whole).iter().map(|byte| format!("{byte:02x}")).collect();
    if hash != WHOLE_SHA256 {
        return Err(format!("{WHOLE} is cut short or damaged, or is not openai/whisper-tiny's"));
    }
    weights::cut(whole)
}

fn download(
    url: &str,
    progress: &mut dyn FnMut(u8) -> ControlFlow<()>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    #[expect(deprecated, reason = "it lacks post-quantum keys, which a public file does not need")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(ANSWER_WITHIN))
        .timeout_recv_response(Some(ANSWER_WITHIN))
        .timeout_per_read(Some(ANSWER_WITHIN));
    let mut body = config.build().new_agent().get(url).call()?.into_body().into_reader();
    let mut whole = Vec::new();
    for percent in 0..100 {
        if progress(percent).is_break() {
            return Err("it was stopped".into());
        }
        body.by_ref().take(WHOLE_BYTES.div_ceil(100)).read_to_end(&mut whole)?;
    }
    Ok(whole)
}

/// A write that is cut short fails the checksum, and the model is then fetched again.
fn keep(cut: &[u8], folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(CUT), cut)
}
