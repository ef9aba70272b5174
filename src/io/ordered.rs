//! A parallel map whose results come out in order, with a bound on the work in hand.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Fuse};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

/// The jobs that each thread may be ahead of the writer.
const JOBS_AHEAD: usize = 4;
/// No job is begun while those in hand weigh more than this, in bytes.
const MAX_WEIGHT: usize = 16 << 20;

#[derive(Default)]
struct InHand {
    jobs: usize,
    weight: usize,
    is_stopped: bool,
}

/// Bounds the jobs that have been begun and not yet delivered.
struct Window {
    max_jobs: usize,
    in_hand: Mutex<InHand>,
    changed: Condvar,
}

impl Window {
    fn new(max_jobs: usize) -> Self {
        Self { max_jobs, in_hand: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits for room for one more job. Returns `false` once the map has stopped.
    fn wait_for_room(&self) -> bool {
        let in_hand = self.in_hand.lock().unwrap_or_else(PoisonError::into_inner);
        let in_hand = self.changed.wait_while(in_hand, |in_hand| {
            !in_hand.is_stopped && (in_hand.jobs >= self.max_jobs || in_hand.weight > MAX_WEIGHT)
        });
        in_hand.is_ok_and(|in_hand| !in_hand.is_stopped)
    }

    fn add(&self, weight: usize) {
        self.change(|in_hand| {
            in_hand.jobs += 1;
            in_hand.weight += weight;
        });
    }

    fn release(&self, weight: usize) {
        self.change(|in_hand| {
            in_hand.jobs -= 1;
            in_hand.weight -= weight;
        });
    }

    fn stop(&self) {
        self.change(|in_hand| in_hand.is_stopped = true);
    }

    fn change(&self, change: impl FnOnce(&mut InHand)) {
        change(&mut self.in_hand.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }
}

/// Stops the map when the writer is done or any thread panics, so that no other waits for ever.
struct Brake<'a> {
    window: &'a Window,
    is_writer: bool,
}

impl Drop for Brake<'_> {
    fn drop(&mut self) {
        if self.is_writer || thread::panicking() {
            self.window.stop();
        }
    }
}

/// A job or its result, with its place in the order and the weight that it holds in the window.
struct Numbered<T> {
    number: usize,
    weight: usize,
    item: T,
}

/// The jobs that are still to do, which any thread may take.
struct Queue<I, W> {
    jobs: Mutex<Enumerate<Fuse<I>>>,
    weigh: W,
    window: Window,
}

impl<I: Iterator, W: Fn(&I::Item) -> usize> Queue<I, W> {
    /// The next job, once there is room for it.
    fn next(&self) -> Option<Numbered<I::Item>> {
        let mut jobs = self.jobs.lock().ok()?;
        if !self.window.wait_for_room() {
            return None;
        }
        let (number, item) = jobs.next()?;
        let weight = (self.weigh)(&item);
        self.window.add(weight);
        Some(Numbered { number, weight, item })
    }

    /// Does jobs until there are no more, or nobody takes the results.
    fn work_off<R>(&self, work: impl Fn(I::Item) -> R, results: Sender<Numbered<R>>) {
        let _brake = Brake { window: &self.window, is_writer: false };
        while let Some(Numbered { number, weight, item }) = self.next() {
            if results.send(Numbered { number, weight, item: work(item) }).is_err() {
                break;
            }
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
    deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    map_within(Window::new(threads.max(1) * JOBS_AHEAD), jobs, threads, weigh, work, deliver)
}

/// The result of `work` on each job, or the first error. All are kept in any case, so the other threads
/// may get any distance ahead of a slow job.
pub fn map_all<J, R: Send, E: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let mut all = Vec::new();
    let keep = |result: Result<R, E>| result.map(|result| all.push(result));
    map_within(Window::new(usize::MAX), jobs, threads, |_| 0, work, keep)?;
    Ok(all)
}

fn map_within<J, R: Send, E>(
    window: Window,
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    weigh: impl Fn(&J) -> usize + Sync,
    work: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let queue = &Queue { jobs: Mutex::new(jobs.fuse().enumerate()), weigh, window };
    let workers = if threads > 1 { threads } else { 0 };
    thread::scope(|scope| {
        let _brake = Brake { window: &queue.window, is_writer: true };
        let (sender, results) = mpsc::channel();
        let spawned = (0..workers).map_while(|_| {
            let (sender, work) = (sender.clone(), &work);
            thread::Builder::new().spawn_scoped(scope, move || queue.work_off(work, sender)).ok()
        });
        // Where the system grants no thread, or one is asked for, this thread does the work.
        if spawned.count() == 0 {
            while let Some(job) = queue.next() {
                deliver(work(job.item))?;
                queue.window.release(job.weight);
            }
        }
        drop(sender);
        deliver_in_order(results, &queue.window, deliver)
    })
}

fn deliver_in_order<R, E>(
    results: Receiver<Numbered<R>>,
    window: &Window,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (mut early, mut due) = (BTreeMap::new(), 0);
    for result in results {
        early.insert(result.number, result);
        while let Some(result) = early.remove(&due) {
            deliver(result.item)?;
            window.release(result.weight);
            due += 1;
        }
    }
    Ok(())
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
    fn where_all_results_are_kept_a_slow_job_holds_back_none() {
        let (last_is_done, news) = mpsc::channel();
        let news = Mutex::new(news);
        let work = |job: usize| {
            match job {
                0 => news.lock().unwrap().recv_timeout(std::time::Duration::from_secs(60))?,
                99 => last_is_done.send(()).unwrap(),
                _ => {}
            }
            Ok::<_, mpsc::RecvTimeoutError>(job)
        };
        assert_eq!(map_all(0..100, 2, work), Ok(Vec::from_iter(0..100)));
    }

    #[test]
    fn an_error_stops_an_endless_map() {
        let deliver = |job: u64| if job == 20 { Err(job) } else { Ok(()) };
        assert_eq!(ordered_map(0.., 4, |_| 0, |job| job, deliver), Err(20));
    }
}
