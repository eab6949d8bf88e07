//! Outlives the game even if the user interrupts both.

use std::io::{self, IsTerminal};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

const POLL: Duration = Duration::from_millis(20);
/// How long a game that may have had the same signal is given to end by itself.
const GRACE_POLLS: u32 = 25;

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal()
}

pub struct Interrupts {
    /// The latest signal that has not been acted on, or 0.
    signal: Arc<AtomicUsize>,
    /// While this is set, a signal ends the command as usual.
    is_fatal: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn catch() -> io::Result<Self> {
        let caught =
            Self { signal: Arc::default(), is_fatal: Arc::new(true.into()), has_come: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, caught.is_fatal.clone())?;
            signal_hook::flag::register(signal, caught.has_come.clone())?;
            signal_hook::flag::register_usize(signal, caught.signal.clone(), signal as usize)?;
        }
        Ok(caught)
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Ordering::SeqCst)
    }

    /// Until the next one, or until `is_over`.
    pub fn wait(&self, is_over: impl Fn() -> bool) {
        self.is_fatal.store(false, Ordering::SeqCst);
        self.signal.store(0, Ordering::SeqCst);
        while self.signal.load(Ordering::SeqCst) == 0 && !is_over() {
            thread::sleep(POLL);
        }
        self.is_fatal.store(true, Ordering::SeqCst);
    }

    /// The game is killed once it `is_outdated`.
    pub fn run(&self, command: &mut Command, is_outdated: &dyn Fn() -> bool) -> io::Result<ExitStatus> {
        self.is_fatal.store(false, Ordering::SeqCst);
        let status = command.spawn().and_then(|game| self.wait_for(game, is_outdated));
        self.is_fatal.store(true, Ordering::SeqCst);
        status
    }

    fn wait_for(&self, mut game: Child, is_outdated: &dyn Fn() -> bool) -> io::Result<ExitStatus> {
        let mut polls_since_signal = 0;
        loop {
            if let Some(status) = game.try_wait()? {
                return Ok(status);
            }
            if is_outdated() {
                game.kill()?;
            }
            polls_since_signal += u32::from(self.signal.load(Ordering::SeqCst) != 0);
            if polls_since_signal == GRACE_POLLS {
                polls_since_signal = 0;
                pass_on(self.signal.swap(0, Ordering::SeqCst) as i32, &game);
            }
            thread::sleep(POLL);
        }
    }
}

/// A terminal sends Ctrl+C to the game too, and a second would cut short whatever it does on the first.
#[cfg(unix)]
fn pass_on(signal: i32, game: &Child) {
    use rustix::process::{Pid, Signal, kill_process};
    if signal != SIGINT || !has_terminal() {
        kill_process(Pid::from_child(game), if signal == SIGINT { Signal::INT } else { Signal::TERM }).ok();
    }
}

#[cfg(not(unix))]
fn pass_on(_: i32, _: &Child) {}
