//! The threads of a game.

use crate::Error;

/// The most threads that a game may ask for.
const MAX_THREADS: usize = 1024;

/// The calling thread always works too, so `n` threads are the caller and `n - 1` helpers from a rayon pool.
#[derive(Default)]
pub(crate) struct Workers {
    /// `None` is as many as the surrounding rayon pool has, which games then share.
    threads: Option<usize>,
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    /// 0 threads is one for each core.
    pub(crate) fn new(threads: usize) -> Result<Self, Error> {
        if threads > MAX_THREADS {
            return Err(Error::Invalid(format!("a game runs on at most {MAX_THREADS} threads, not {threads}")));
        }
        Ok(Self {
            threads: (threads > 0).then_some(threads),
            #[cfg(feature = "parallel")]
            pool: (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build())
                .transpose()
                .map_err(|error| Error::Invalid(format!("cannot start {threads} threads: {error}")))?,
        })
    }
}

#[cfg(not(feature = "parallel"))]
impl Workers {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or(1).min(1)
    }

    pub(crate) fn share(&self, _jobs: usize, work: &(impl Fn() + Sync)) {
        work();
    }
}

#[cfg(feature = "parallel")]
impl Workers {
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    /// Runs `work` on up to `jobs` threads at once. Each call takes jobs until there are none left.
    pub(crate) fn share(&self, jobs: usize, work: &(impl Fn() + Sync)) {
        use std::sync::atomic::{AtomicUsize, Ordering};

        /// Some tens of microseconds: about one chunk, and about what it costs to sleep and be woken.
        const SPINS: usize = 4096;

        fn lead<'a>(scope: &rayon::Scope<'a>, busy: &'a AtomicUsize, work: &'a (impl Fn() + Sync)) {
            for _ in 0..busy.load(Ordering::Relaxed) {
                scope.spawn(move |_| {
                    let _floats = super::StandardFloats::enter();
                    work();
                    busy.fetch_sub(1, Ordering::Release);
                });
            }
            work();
            (0..SPINS).take_while(|_| busy.load(Ordering::Acquire) > 0).for_each(|_| std::hint::spin_loop());
            // The last helper still has to tell the scope that it is done.
            (0..16).for_each(|_| std::hint::spin_loop());
        }

        let busy = AtomicUsize::new(self.threads().min(jobs).saturating_sub(1));
        match &self.pool {
            Some(pool) => pool.in_place_scope(|scope| lead(scope, &busy, work)),
            None => rayon::in_place_scope(|scope| lead(scope, &busy, work)),
        }
    }
}
