//! Two processes play one game over loopback UDP, with 50 ms of latency each way and one datagram in ten lost.
//!
//! `cargo run -p lockstride-ggrs --example duel` starts both, and fails unless they end on the same hash.

#![allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "a host reads the clock")]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write, stdin};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::process::{self, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

use lockstride::{Command, Fate, Game, Input};
use lockstride_ggrs::ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState,
};
use lockstride_ggrs::{Config, Notice, Rollback};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: i32 = 240;
const LATENCY: Duration = Duration::from_millis(50);
const GAME: &str = r#"{
    "kits": [{ "id": "physics.platformer" }],
    "level": { "rows": ["....................", "......--....--......", "^.^.^.^.^.^.^.^.^.^.", "--------------------"] },
    "entities": [
        { "name": "left", "kind": "platformer", "position": [2, 2] },
        { "name": "right", "kind": "platformer", "position": [17, 2] }
    ]
}"#;

fn main() -> Outcome {
    match env::args().find_map(|argument| argument.strip_prefix("--player=")?.parse().ok()) {
        Some(player) => play(player),
        None => referee(),
    }
}

/// Starts the players, tells each where the other is, and compares what they end on.
fn referee() -> Outcome {
    let mut players = Vec::new();
    for player in 0..2 {
        let mut command = process::Command::new(env::current_exe()?);
        let mut child =
            command.arg(format!("--player={player}")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        players.push((BufReader::new(child.stdout.take().ok_or("no pipe")?).lines(), child));
    }
    for player in 0..2 {
        let address = players[player].0.next().ok_or("a player has quit")??;
        writeln!(players[1 - player].1.stdin.as_mut().ok_or("no pipe")?, "{address}")?;
    }
    let hashes: Vec<_> = players.iter_mut().map(|(lines, _)| lines.next()?.ok()).collect();
    // Waiting closes a player's input, on which it quits.
    players.iter_mut().try_for_each(|(_, child)| child.wait().map(drop))?;
    match &hashes[..] {
        [Some(left), Some(right)] if left == right => println!("Both end on {left}."),
        _ => return Err(format!("they end on {hashes:?}").into()),
    }
    Ok(())
}

fn play(player: usize) -> Outcome {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    socket.set_nonblocking(true)?;
    println!("{}", socket.local_addr()?);
    let peer: SocketAddr = stdin().lines().next().ok_or("no peer")??.parse()?;
    let (quit, told_to_quit) = mpsc::channel();
    thread::spawn(move || quit.send(stdin().lines().count()));

    let mut session = SessionBuilder::<Config>::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(peer), 1 - player)?
        .start_p2p_session(BadLine { socket, sent: 0, delayed: VecDeque::new() })?;
    let mut rollback = Rollback::new(lockstride::loader().load_str(GAME)?, ["left", "right"]);
    let lift = format!(r#"{{ "kind": "mover", "size": [3, 0.5], "position": [{}, 0.5] }}"#, 3 + 10 * player);
    rollback.send(player, &Command::Spawn { description: lift.parse()? })?;

    let start = Instant::now();
    let mut sounds = 0;
    let mut cancelled = 0;
    let mut is_done = false;
    while told_to_quit.try_recv().is_err() {
        thread::sleep(Duration::from_secs(1) / 60);
        session.poll_remote_clients();
        if let Some(event) = session.events().find(|event| matches!(event, GgrsEvent::DesyncDetected { .. })) {
            return Err(format!("{event:?}").into());
        } else if start.elapsed() > Duration::from_secs(120) {
            return Err("the game has stalled".into());
        } else if session.current_state() != SessionState::Running || is_done {
            continue;
        }
        let input = controls(rollback.game(), player, session.current_frame())?;
        rollback.advance(&mut session, &[(player, input)], |_, notice| match notice {
            Notice::Event(_, Fate::New(_)) => sounds += 1,
            Notice::Event(_, Fate::Cancelled) => cancelled += 1,
            _ => {}
        })?;
        // By then the last change of input is further back than a session predicts, so no guess is wrong.
        is_done = session.current_frame() == FRAMES + 2 * session.max_prediction() as i32;
        if is_done {
            eprintln!("Player {player} played {sounds} sounds, and a rollback cancelled {cancelled}.");
            println!("{:016x} at tick {}", rollback.game().hash(), rollback.game().tick());
        }
    }
    Ok(())
}

/// Stands in for a gamepad, which is put down at the end.
fn controls(game: &Game, player: usize, frame: i32) -> Outcome<Input> {
    let table = game.table("platformer")?;
    let mut input = Input::default();
    let beat = frame / (11 + 6 * player as i32);
    if frame < FRAMES {
        input.set(table.action("move_x")?, (beat % 3 - 1) as f32);
        input.set(table.action("jump")?, (beat % 2) as f32);
    }
    Ok(input)
}

/// A socket that is late and loses datagrams.
struct BadLine {
    socket: UdpSocket,
    sent: u32,
    delayed: VecDeque<(Instant, Vec<u8>, SocketAddr)>,
}

impl NonBlockingSocket<SocketAddr> for BadLine {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        self.sent += 1;
        let bytes = postcard::to_allocvec(message).ok().filter(|_| !self.sent.is_multiple_of(10));
        self.delayed.extend(bytes.map(|bytes| (Instant::now() + LATENCY, bytes, *address)));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while let Some((_, bytes, address)) = self.delayed.pop_front_if(|(due, ..)| *due <= Instant::now()) {
            // To GGRS, a datagram that cannot be sent is one more that is lost.
            _ = self.socket.send_to(&bytes, address);
        }
        let mut buffer = [0; 4096];
        let mut messages = Vec::new();
        while let Ok((length, address)) = self.socket.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (address, message)));
        }
        messages
    }
}
