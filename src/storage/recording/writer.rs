//! Writes a recording on a thread of its own, as a room takes many frames to encode.

use std::{
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use bevy::tasks::AsyncComputeTaskPool;

use super::parts::PartFiles;
use crate::base::files::FileError;

/// The most jobs that can be queued. When the queue is full, the game waits for the disk.
const BACKLOG: usize = 4096;
/// The thread's sleep between batches. Longer than a frame, to save waking it at every frame.
const REST: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut PartFiles) -> Result<(), FileError> + Send>;

pub struct RecordingWriter {
    jobs: SyncSender<Job>,
    /// An error ends the recording, and the game goes on.
    failure: Arc<OnceLock<FileError>>,
    is_failure_told: bool,
}

impl RecordingWriter {
    pub fn new(mut parts: PartFiles) -> Self {
        let (jobs, queue) = mpsc::sync_channel::<Job>(BACKLOG);
        let failure = Arc::new(OnceLock::new());
        let report = Arc::clone(&failure);
        thread::spawn(move || {
            if let Err(error) = work(&queue, &mut parts) {
                bevy::log::error!("the recording has stopped: {error}");
                report.get_or_init(|| error);
            }
        });
        Self { jobs, failure, is_failure_told: false }
    }

    /// Gives the error that has ended the recording, once.
    pub fn new_failure(&mut self) -> Option<&FileError> {
        self.failure.get().filter(|_| !std::mem::replace(&mut self.is_failure_told, true))
    }

    /// Jobs are done in order. After a failure they are dropped.
    pub fn give(&self, job: impl FnOnce(&mut PartFiles) -> Result<(), FileError> + Send + 'static) {
        let _ = self.jobs.send(Box::new(job));
    }

    /// For a job that encodes a room. It takes its turn with the baking of that room and of its
    /// occluder, so that together they leave a core for the game.
    pub fn give_slow(
        &self,
        job: impl FnOnce(&mut PartFiles) -> Result<(), FileError> + Send + 'static,
    ) {
        self.give(|parts| {
            let pool = AsyncComputeTaskPool::get();
            let done =
                pool.scope_with_executor(false, None, |scope| scope.spawn(async { job(parts) }));
            done.into_iter().collect()
        });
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

fn work(queue: &Receiver<Job>, parts: &mut PartFiles) -> Result<(), FileError> {
    for first in queue {
        [first].into_iter().chain(queue.try_iter()).try_for_each(|job| job(parts))?;
        thread::sleep(REST);
    }
    Ok(())
}

impl Drop for RecordingWriter {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}
