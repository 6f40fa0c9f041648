//! Builds a type's graph, the places with the shortest values first, until the work runs out.
//!
//! Two places are one node if the same bytes go on from both in the same way. That is what closes a
//! collection into a loop.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use rand::{Rng as _, SeedableRng};

use super::graph::{Choice, END, MOST_BYTES, Node, NodeId, Step, TypeGraph, UNKNOWN};
use super::number::Number;
use super::probe::{Probe, Seen};
use super::tape::{Decode, ShowRest, Tape, as_a_list};
use crate::engine::seed::Rng;
use crate::library::debug_text::{TokenKind, measure, tokens};

/// In characters of `Debug` text. Most types need a hundredth of it.
const MOST_WORK: usize = 1_500_000;
/// A value that nests deeper is taken for one that can nest without bound.
const MOST_DEPTH: usize = 12;
/// How many sets of bytes are tried to tell two places apart.
const TRIALS: u64 = 6;
/// A derived enum scales a `u32` to pick its variant, so the last of the four bytes decides.
const IDLE_BYTES_OF_A_TAG: usize = 3;

/// How the bytes go on from a place.
#[derive(Clone, PartialEq, Eq, Hash)]
struct StateSignature {
    idle: usize,
    /// The bytes and lengths that each trial reads.
    reads: Vec<Option<(usize, usize)>>,
    number: Option<Number>,
    /// The text from where the next draw shows.
    texts: Vec<String>,
}

/// A step of the graph whose end is not yet known.
struct OpenEdge {
    prefix: Tape,
    /// The node that it leaves, if any, and by which of its options.
    from: Option<(NodeId, Vec<usize>)>,
}

struct Learner<'a> {
    decode: Decode<'a>,
    show_rest: ShowRest<'a>,
    spent: &'a Cell<usize>,
    graph: TypeGraph,
    known: HashMap<StateSignature, NodeId>,
    /// By the length of the shortest value that takes them, and then by age.
    open_edges: BTreeMap<(usize, usize), OpenEdge>,
    edges_made: usize,
}

pub(crate) fn learn(decode: Decode<'_>, show_rest: ShowRest<'_>) -> TypeGraph {
    let nodes = [END, UNKNOWN].map(|_| Node { idle: 0, step: Step::Nothing }).into();
    let graph = TypeGraph {
        root: UNKNOWN,
        nodes,
        is_recursive: false,
        is_greedy: false,
        closer: 0,
        hides_fields: false,
        takes_plain_bytes: false,
    };
    let (spent, known, open_edges) = (&Cell::new(0), HashMap::new(), BTreeMap::new());
    let mut learner = Learner { decode, show_rest, spent, graph, known, open_edges, edges_made: 0 };
    learner.add_open_edge(0, Tape::default(), None);
    while spent.get() < MOST_WORK
        && let Some((_, OpenEdge { prefix, from })) = learner.open_edges.pop_first()
    {
        let node = learner.node_after(prefix);
        learner.link(from, node);
    }

    let mut graph = learner.graph;
    mark_loops(&mut graph);
    let (plain, plainly_read) = (b"qz", show_rest(b"qz"));
    graph.takes_plain_bytes =
        plainly_read == decode(&as_a_list(plain)).text && plainly_read != decode(plain).text;
    if graph.root == UNKNOWN {
        // Out of bytes, a type that nests gives up, and one that is merely large goes on with zeros.
        let consumed = decode(&[0; 4096]);
        graph.is_recursive |= consumed.text.is_none() && consumed.used() == 4096;
        graph.is_greedy = !graph.is_recursive && decode(&vec![0; MOST_BYTES]).used() == MOST_BYTES;
    }
    graph
}

impl Learner<'_> {
    fn add_open_edge(&mut self, to_read: usize, prefix: Tape, from: Option<(NodeId, Vec<usize>)>) {
        self.edges_made += 1;
        self.open_edges
            .insert((prefix.front.len() + to_read, self.edges_made), OpenEdge { prefix, from });
    }

    fn link(&mut self, from: Option<(NodeId, Vec<usize>)>, to: NodeId) {
        let Some((from, options)) = from else { return self.graph.root = to };
        match &mut self.graph.nodes[from].step {
            Step::Nothing | Step::LastText => {}
            Step::Choice(choice) => {
                options.into_iter().for_each(|option| choice.options[option].1 = to)
            }
            Step::Number(_, next) | Step::Text(next) | Step::Hidden(_, next) => *next = to,
        }
    }

    fn node_after(&mut self, prefix: Tape) -> NodeId {
        let Some(mut probe) = Probe::new(self.decode, self.spent, prefix) else { return UNKNOWN };
        if probe.closer != 0 {
            (self.graph.closer, self.graph.is_recursive) = (probe.closer, true);
        }
        if measure(&probe.base.text).depth > MOST_DEPTH {
            self.graph.is_recursive = true;
            return UNKNOWN;
        }
        let mut unseen = 0;
        while !probe.is_at_a_text()
            && probe.base.bytes > 0
            && self.spent.get() < MOST_WORK
            && probe.skip_unseen_byte()
        {
            unseen += 1;
        }
        let next = self.visible_node(&probe, unseen);
        match unseen - self.graph.nodes[next].idle {
            0 => next,
            _ if next == UNKNOWN => next,
            hidden => {
                self.graph.hides_fields = true;
                self.graph.nodes.push(Node { idle: 0, step: Step::Hidden(hidden, next) });
                self.graph.nodes.len() - 1
            }
        }
    }

    /// The node at which `probe` stands, after so many bytes that did not show.
    fn visible_node(&mut self, probe: &Probe<'_>, unseen: usize) -> NodeId {
        if probe.is_at_a_text() {
            return self.text(probe);
        }
        match probe.base {
            Seen { bytes: 0, lengths: 0, .. } => END,
            // A length that is no string's, such as that of `arbitrary_len`.
            Seen { bytes: 0, .. } => UNKNOWN,
            _ if self.spent.get() >= MOST_WORK => UNKNOWN,
            _ => self.number_or_choice(probe, unseen),
        }
    }

    fn text(&mut self, probe: &Probe<'_>) -> NodeId {
        self.graph.hides_fields |= probe.hides_the_text();
        if probe.takes_the_rest_for_a_text(self.show_rest) {
            return self.node(signature(probe), Step::LastText, []);
        }
        let mut prefix = probe.prefix.clone();
        prefix.push_text("");
        let signature = StateSignature { texts: vec![String::new()], ..signature(probe) };
        self.node(signature, Step::Text(UNKNOWN), [(probe.base.bytes, prefix, Vec::new())])
    }

    fn number_or_choice(&mut self, probe: &Probe<'_>, unseen: usize) -> NodeId {
        let signature = signature(probe);
        if let Some(&flag) = self.known.get(&signature) {
            return flag;
        }
        let Some((number, token)) = probe.number() else {
            return self.choice(probe, signature, unseen);
        };
        let mut prefix = probe.prefix.clone();
        number.write(number.bits_of_draws(|| 0), &mut prefix.front);
        let texts =
            vec![tokens(&probe.base.text).skip(token + 1).map(|token| token.text).collect()];
        let edge = (probe.base.bytes - number.width, prefix, Vec::new());
        self.node(
            StateSignature { number: Some(number), texts, ..signature },
            Step::Number(number, UNKNOWN),
            [edge],
        )
    }

    fn choice(
        &mut self,
        probe: &Probe<'_>,
        mut signature: StateSignature,
        unseen: usize,
    ) -> NodeId {
        let outcomes = probe.outcomes();
        let mut firsts: HashMap<&Seen, u8> = HashMap::new();
        for (byte, seen) in (0..=u8::MAX).zip(&outcomes) {
            seen.iter().for_each(|seen| _ = firsts.entry(seen).or_insert(byte));
        }
        let mut options: Vec<(&Seen, u8)> = firsts.into_iter().collect();
        options.sort_by_key(|&(seen, byte)| (seen.bytes + seen.lengths, byte));
        if options.is_empty() {
            return UNKNOWN;
        }
        let place =
            |seen: &Option<Seen>| options.iter().position(|option| Some(option.0) == seen.as_ref());
        let choice = Choice {
            options: options.iter().map(|&(_, byte)| (byte, UNKNOWN)).collect(),
            option_of: outcomes.iter().map(|seen| place(seen).unwrap_or(0) as u8).collect(),
            is_loop: false,
        };
        // A scaled byte gives each option one range of values.
        if outcomes.chunk_by(Option::eq).filter(|range| range[0].is_some()).count() == options.len()
        {
            signature.idle = unseen.min(IDLE_BYTES_OF_A_TAG);
        }

        // Options that differ only in their values go on alike. The last leaves later draws most room.
        let mut alike: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (place, (seen, _)) in options.iter().enumerate() {
            alike.entry((seen.bytes, seen.lengths, skeleton(&seen.text))).or_default().push(place);
        }
        let edge = |((bytes, ..), places): ((usize, _, _), Vec<usize>)| {
            (
                bytes.saturating_sub(1),
                probe.prefix.and(&[options[places[places.len() - 1]].1]),
                places,
            )
        };
        // In a set, a further item may not show. So a flag is known by what it reads, and not by its text.
        if !matches!(options[..], [(no, 0), (yes, 1)] if no.bytes != yes.bytes) {
            let first = options[0].0.text.bytes();
            let shared = |(seen, _): &(&Seen, u8)| {
                first.clone().zip(seen.text.bytes()).take_while(|(a, b)| a == b).count()
            };
            let shared = options.iter().map(shared).min().unwrap_or(0);
            let rest = |(seen, _): &(&Seen, u8)| {
                String::from_utf8_lossy(&seen.text.as_bytes()[shared..]).into()
            };
            signature.texts = options.iter().map(rest).collect();
        }
        self.node(signature, Step::Choice(choice), alike.into_iter().map(edge))
    }

    /// The node with this signature. If it is new, its leads are to be followed.
    fn node(
        &mut self,
        signature: StateSignature,
        step: Step,
        open_edges: impl IntoIterator<Item = (usize, Tape, Vec<usize>)>,
    ) -> NodeId {
        let (new, idle) = (self.graph.nodes.len(), signature.idle);
        let node = *self.known.entry(signature).or_insert(new);
        if node == new {
            self.graph.nodes.push(Node { idle, step });
            for (to_read, prefix, options) in open_edges {
                self.add_open_edge(to_read, prefix, Some((node, options)));
            }
        }
        node
    }
}

fn signature(probe: &Probe<'_>) -> StateSignature {
    let trial = |nth: u64| {
        let mut bytes = [0; 24];
        Rng::seed_from_u64(nth).fill_bytes(&mut bytes);
        // Odd bytes keep collections open, so these trials see further.
        bytes.iter_mut().take(nth as usize * 4).for_each(|byte| *byte |= 1);
        probe.after(&bytes)
    };
    let trials = (0..TRIALS).map(trial).chain([Some(probe.base.clone())]);
    let reads = trials.map(|seen| seen.map(|seen| (seen.bytes, seen.lengths))).collect();
    StateSignature { idle: 0, reads, number: None, texts: Vec::new() }
}

/// The text without its values.
fn skeleton(text: &str) -> String {
    tokens(text)
        .map(
            |token| {
                if matches!(token.kind, TokenKind::Name | TokenKind::Mark) {
                    token.text
                } else {
                    "_"
                }
            },
        )
        .collect()
}

/// An `Option` in a list comes round again too, but only by way of where `None` leads.
fn mark_loops(graph: &mut TypeGraph) {
    for at in 0..graph.nodes.len() {
        let Step::Choice(Choice { options, .. }) = &graph.nodes[at].step else { continue };
        let is_loop =
            matches!(options[..], [(_, out), (_, on)] if out != at && graph.reaches(on, at, out));
        if let Step::Choice(choice) = &mut graph.nodes[at].step {
            choice.is_loop = is_loop;
        }
    }
}
