//! A parallel map whose results come out in order, with a bound on the work in hand.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError, mpsc};

/// The jobs that each thread may be ahead of the writer.
const JOBS_AHEAD: usize = 4;
/// No job is begun while those in hand weigh more than this, in bytes.
const MOST_WEIGHT: usize = 16 << 20;

#[derive(Default)]
struct InHand {
    jobs: usize,
    weight: usize,
    is_stopped: bool,
}

#[derive(Default)]
struct Window {
    in_hand: Mutex<InHand>,
    changed: Condvar,
}

impl Window {
    fn change(&self, change: impl FnOnce(&mut InHand)) {
        change(&mut self.in_hand.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }

    /// Waits for room for one more job. Returns `false` once the map has stopped.
    fn wait_for_room(&self, most_jobs: usize) -> bool {
        let in_hand = self.in_hand.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full = |in_hand: &mut InHand| {
            !in_hand.is_stopped && (in_hand.jobs >= most_jobs || in_hand.weight > MOST_WEIGHT)
        };
        self.changed.wait_while(in_hand, is_full).is_ok_and(|in_hand| !in_hand.is_stopped)
    }
}

/// Stops the map when the writer is done or any thread panics, so that no other waits for ever.
struct Brake<'a> {
    window: &'a Window,
    is_writer: bool,
}

impl Drop for Brake<'_> {
    fn drop(&mut self) {
        if self.is_writer || std::thread::panicking() {
            self.window.change(|in_hand| in_hand.is_stopped = true);
        }
    }
}

/// Runs `work` on each job on `threads` threads, and hands the results to `deliver` on this thread in
/// the jobs' order. `weigh` gives a job's size in bytes. The first error from `deliver` stops the map.
pub fn ordered_map<J, R: Send, E>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    weigh: impl Fn(&J) -> usize + Sync,
    work: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let window = Window::default();
    let next_job = || {
        let mut jobs = jobs.lock().ok()?;
        window.wait_for_room(threads.max(1) * JOBS_AHEAD).then_some(())?;
        let (number, job) = jobs.next()?;
        let weight = weigh(&job);
        window.change(|in_hand| {
            (in_hand.jobs, in_hand.weight) = (in_hand.jobs + 1, in_hand.weight + weight)
        });
        Some((number, weight, job))
    };
    let release = |weight: usize| {
        window.change(|in_hand| {
            (in_hand.jobs, in_hand.weight) = (in_hand.jobs - 1, in_hand.weight - weight)
        })
    };
    std::thread::scope(|scope| {
        let _brake = Brake { window: &window, is_writer: true };
        let (sender, results) = mpsc::channel();
        let spawn = |_| {
            let (sender, window, next_job, work) = (sender.clone(), &window, &next_job, &work);
            let worker = move || {
                let _brake = Brake { window, is_writer: false };
                while let Some((number, weight, job)) = next_job() {
                    if sender.send((number, (weight, work(job)))).is_err() {
                        break;
                    }
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, worker).ok()
        };
        // Where the system grants no thread, or one is asked for, this thread does the work.
        if threads <= 1 || (0..threads).map_while(spawn).count() == 0 {
            while let Some((_, weight, job)) = next_job() {
                deliver(work(job))?;
                release(weight);
            }
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (number, result) in results {
            early.insert(number, result);
            while let Some((weight, result)) = early.remove(&due) {
                deliver(result)?;
                release(weight);
                due += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_their_order_and_a_slow_job_holds_back_only_a_window() {
        let begun = AtomicUsize::new(0);
        let work = |job: usize| {
            begun.fetch_add(1, Ordering::SeqCst);
            if job == 0 {
                std::thread::sleep(std::time::Duration::from_millis(30));
            }
            job
        };
        let mut delivered = Vec::new();
        let deliver = |job| {
            assert!(begun.load(Ordering::SeqCst) <= job + 3 * JOBS_AHEAD);
            delivered.push(job);
            Ok::<(), ()>(())
        };
        ordered_map(0..500, 3, |_| 0, work, deliver).unwrap();
        assert!(delivered.into_iter().eq(0..500));
    }

    #[test]
    fn an_error_stops_an_endless_map() {
        let deliver = |job: u64| if job == 20 { Err(job) } else { Ok(()) };
        assert_eq!(ordered_map(0.., 4, |_| 0, |job| job, deliver), Err(20));
    }
}
