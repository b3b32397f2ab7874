//! Writes a recording on a thread of its own, as a room takes many frames to encode.

use std::{
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use crate::base::files::{FileError, JsonLines};

/// The most jobs that can be queued. When the queue is full, the game waits for the disk.
const BACKLOG: usize = 4096;
/// The thread's sleep between batches. Longer than a frame, to save waking it at every frame.
const REST: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut JsonLines) -> Result<(), FileError> + Send>;

pub struct RecordingWriter {
    jobs: SyncSender<Job>,
    /// An error ends the recording, and the game goes on.
    failure: Arc<OnceLock<FileError>>,
}

impl RecordingWriter {
    pub fn new(mut file: JsonLines) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<Job>(BACKLOG);
        let failure = Arc::new(OnceLock::new());
        let report = Arc::clone(&failure);
        thread::spawn(move || {
            if let Err(error) = work(&queue, &mut file) {
                bevy::log::error!("the recording has stopped: {error}");
                report.get_or_init(|| error);
            }
        });
        Self { jobs, failure }
    }

    /// Jobs are done in order. After a failure they are dropped.
    pub fn give(&self, job: impl FnOnce(&mut JsonLines) -> Result<(), FileError> + Send + 'static) {
        let _ = self.jobs.send(Box::new(job));
    }

    /// Returns once every job so far is done.
    pub fn wait(&self) -> Result<(), FileError> {
        let (done, heard) = mpsc::channel::<()>();
        self.give(move |_| {
            drop(done);
            Ok(())
        });
        let _ = heard.recv();
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}

fn work(queue: &Receiver<Job>, file: &mut JsonLines) -> Result<(), FileError> {
    for first in queue {
        // Each job is flushed, as a headset can stop the app at any time.
        [first]
            .into_iter()
            .chain(queue.try_iter())
            .try_for_each(|job| job(file).and_then(|()| file.flush()))?;
        thread::sleep(REST);
    }
    Ok(())
}

impl Drop for RecordingWriter {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}
