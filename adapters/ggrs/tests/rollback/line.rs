//! A network in memory, whose datagrams are late by a number of turns, and may be lost.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use lockstride_ggrs::ggrs::{Message, NonBlockingSocket};

/// What GGRS's UDP socket reads of a datagram.
pub(crate) const DATAGRAM_BYTES: usize = 4096;
/// GGRS sends its inputs again after 200 ms by the clock. The line does that by turns, so that no test waits.
const RETRY_TURNS: u32 = 12;

/// The addresses of a sender and a receiver.
type Link = (usize, usize);
/// The turn of arrival, the sender and the datagram.
type Arrival = (u32, usize, Vec<u8>);

#[derive(Default)]
pub(crate) struct Line {
    pub(crate) latency: u32,
    pub(crate) loss_percent: u64,
    /// The links that lose everything.
    pub(crate) cuts: BTreeSet<Link>,
    /// The bytes of the largest datagram so far.
    pub(crate) largest: usize,
    turn: u32,
    /// By receiver.
    queues: BTreeMap<usize, VecDeque<Arrival>>,
    last_inputs: BTreeMap<Link, Vec<u8>>,
}

impl Line {
    pub(crate) fn next_turn(&mut self) {
        self.turn += 1;
        if self.turn.is_multiple_of(RETRY_TURNS) {
            self.last_inputs.clone().into_iter().for_each(|(link, datagram)| self.send(link, datagram));
        }
    }

    fn send(&mut self, link: Link, datagram: Vec<u8>) {
        if !self.cuts.contains(&link) && noise((self.turn, link)) % 100 >= self.loss_percent {
            self.queues.entry(link.1).or_default().push_back((self.turn + self.latency, link.0, datagram));
        }
    }
}

pub(crate) fn noise(seed: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Socket {
    pub(crate) line: Arc<Mutex<Line>>,
    pub(crate) address: usize,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, address: &usize) {
        let mut line = self.line.lock().unwrap();
        let link = (self.address, *address);
        let mut datagram = bincode::serialize(message).unwrap();
        line.largest = line.largest.max(datagram.len());
        datagram.truncate(DATAGRAM_BYTES);
        // After two bytes of header comes the kind of message, and the third kind has inputs.
        if datagram[2] == 2 {
            line.last_inputs.insert(link, datagram.clone());
        }
        line.send(link, datagram);
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Line { turn, queues, .. } = &mut *self.line.lock().unwrap();
        let queue = queues.entry(self.address).or_default();
        std::iter::from_fn(|| queue.pop_front_if(|(due, ..)| due <= turn))
            .filter_map(|(_, sender, datagram)| Some((sender, bincode::deserialize(&datagram).ok()?)))
            .collect()
    }
}
