//! Finds which rule options a program has tried to add, from a few small positions.
//!
//! A probe looks for any sign of an option, and leaves it to the games to find what is wrong with it.

use super::checks;
use super::profile::find_spelling;
use super::run::{Checked, Run, Setting, leave, symptom};
use super::script::Script;
use super::topics::{self, Topic};
use super::type_move::words;
use crate::games::draughts::rules::{
    Crown, DameMoves, HomeFull, Jump, MoveKind, MultiJump, Piece, Position, Rules, Side, Skip,
    Square,
};
use crate::grade::dialogue::prompts;

// Each position is given for a, whose first piece is the one to watch. b9 has only to wait.
const OWN_JUMP: &str = "a1 2 3, a2 3 4, b9 5 0";
const OPPONENT_JUMP: &str = "a1 2 3, a2 0 7, b1 3 4, b9 5 0";
const LONE_DAME: &str = "A1 3 4, b9 5 0, dames 1 0";
const ARRIVAL: &str = "a1 6 5, a2 2 7, b1 3 4, b9 5 0";
const FULL_HOME: &str = "a1 6 5, a2 0 1, a3 0 3, a4 0 5, a5 0 7, b9 5 0";
const OWN_CHAIN: &str = "a1 0 1, a2 1 2, a3 3 4, a4 5 6, b9 5 0";
const OPPONENT_CHAIN: &str = "a1 0 1, a2 0 7, b1 1 2, b2 3 4, b3 5 6, b9 5 0";
const STUCK_DAME: &str = "A1 7 0, b1 6 1, b2 5 2, b3 7 2, b4 5 0, b9 3 6, dames 1 0";
const STUCK: &str = "a1 6 1, b1 7 0, B2 7 2, b9 3 6, moves 5 5, dames 0 1";
const WAITING_PIECE: u8 = 8;
/// The worths of a dame that are tried, once a program is seen to score.
const DAME_WORTHS: std::ops::RangeInclusive<i32> = 0..=20;

/// The options that the program shows a sign of. Its habits are added to `setting`.
pub fn rules(setting: &mut Setting<'_>) -> Rules {
    let mut rules = Rules::default();
    find_jumps(setting, &mut rules);
    rules.dame = either_side(*setting, LONE_DAME, |probe| probe.dame_moves()).unwrap_or_default();
    let mut arrives = true;
    rules.crown = look(*setting, setting.habits.starter(), ARRIVAL, |probe| {
        let crown = probe.crown();
        arrives = probe.run.talk.stop().is_none();
        crown
    })
    .unwrap_or_default();
    if rules.crown == Crown::Home {
        rules.home_full =
            either_side(*setting, FULL_HOME, |probe| probe.home_full(arrives)).unwrap_or_default();
    }
    setting.rules = rules;
    let chain = if rules.jump == Jump::Own { OWN_CHAIN } else { OPPONENT_CHAIN };
    rules.multi_jump =
        with_spelling(setting, Topic::JumpAgain, chain, Probe::multi_jump).unwrap_or_default();
    let mut ends = false;
    rules.score = look(*setting, Side::A, STUCK, |probe| {
        ends = probe.run.topic() != Topic::Piece;
        probe.score()
    });
    setting.rules.teleport = true;
    rules.teleport =
        with_spelling(setting, Topic::Teleport, STUCK_DAME, |probe| probe.teleport(ends)).is_some();
    (setting.rules.teleport, setting.rules.skip) = (false, Skip::Counted);
    rules.skip = with_spelling(setting, Topic::Skip, LONE_DAME, Probe::skip).unwrap_or_default();
    rules
}

fn find_jumps(setting: &mut Setting<'_>, rules: &mut Rules) {
    let lists = |probe: &mut Probe<'_, '_>| Some([probe.lists(4, 5), probe.lists(3, 2)]);
    let [jumps_own, steps] = look(*setting, Side::A, OWN_JUMP, lists).unwrap_or([true; 2]);
    setting.habits.forces_jumps = jumps_own && !steps;
    let takes = either_side(*setting, OPPONENT_JUMP, |probe| {
        let is_made = probe.lists(4, 5) && probe.goes_to(4, 5);
        let is_gone = probe.run.screen.shows_position()
            && probe.run.screen.placement(probe.side.other(), 0).is_none();
        let says_so =
            prompts::mentions(probe.run.talk.heard(), &["captur*", "took", "taken", "stole*"]);
        probe
            .lists(4, 5)
            .then_some(is_made && (is_gone || says_so || probe.run.talk.stop().is_some()))
    });
    if let Some(takes) = takes {
        (rules.jump, rules.capture) = (if jumps_own { Jump::Any } else { Jump::Opponent }, takes);
        let refuses_a_step =
            look(*setting, Side::A, OPPONENT_JUMP, |probe| Some(!probe.goes_to(3, 2)));
        setting.habits.forces_jumps |= refuses_a_step == Some(true);
    }
}

/// A run that has come to `side`'s turn in one of the positions, which is turned round for `b`.
struct Probe<'r, 'a> {
    run: &'r mut Run<'a>,
    side: Side,
}

/// The square that is `row` and `column` to a player on `side`.
fn square(side: Side, row: u8, column: u8) -> Square {
    let [row, column] = [row, column].map(|line| line.abs_diff(side.home_row()).into());
    Square::new(row, column).unwrap_or_default()
}

fn turned_round(position: &Position) -> Position {
    let mut turned = Position::empty();
    for (piece, at) in Side::BOTH.into_iter().flat_map(|side| position.pieces(side)) {
        turned.place(
            Piece { side: piece.side.other(), ..piece },
            square(Side::B, at.row(), at.column()),
        );
    }
    (turned.moves_made, turned.dames_made) =
        (position.moves_made, [position.dames_made[1], position.dames_made[0]]);
    turned
}

fn look<T>(
    setting: Setting<'_>,
    side: Side,
    text: &str,
    mut read: impl FnMut(&mut Probe<'_, '_>) -> Option<T>,
) -> Option<T> {
    let position = checks::position(text).expect("the position is sound");
    let start = if side == Side::A { position } else { turned_round(&position) }
        .with_next(setting.habits.starter());
    let mut waits = setting
        .rules
        .moves(&start)
        .into_iter()
        .filter(|play| play.piece == WAITING_PIECE && play.kind == MoveKind::Slide);
    let wait = waits.next().filter(|_| start.next != side);
    let wish = (setting.rules.skip != Skip::Off).then_some(Topic::Skip);
    let found = setting.run(&Script::new(start, Vec::new()), |run| {
        if let Some(wait) = wait.filter(|_| !setting.habits.has_computer) {
            run.await_turn(None)?;
            run.take_turn(&wait.into())?;
        }
        _ = run.glance(wish)?;
        if wait.is_some() && setting.habits.has_computer {
            run.expect_the_computer_to_wait(&start)?;
        }
        Ok(read(&mut Probe { run, side }))
    });
    found.ok()?
}

impl Run<'_> {
    /// A computer that begins every game must leave the pieces of a probe where they are.
    fn expect_the_computer_to_wait(&self, start: &Position) -> Checked {
        let is_in_place = |(piece, square): (Piece, Square)| {
            piece.index == WAITING_PIECE
                || self.screen.placement(Side::B, piece.index) == Some((piece, square))
        };
        if !self.screen.shows_position() || start.pieces(Side::B).all(is_in_place) {
            Ok(())
        } else if self.may_restart {
            leave(symptom::RESTART)
        } else {
            let reason = "the computer moves first in every game that is loaded, so we cannot set up a position for a";
            Err(self.setting.submission.give_up(reason.to_owned()).into())
        }
    }
}

/// What `read` finds for `a`, or else for `b`, since a student may have forgotten either.
fn either_side<T>(
    setting: Setting<'_>,
    text: &str,
    mut read: impl FnMut(&mut Probe<'_, '_>) -> Option<T>,
) -> Option<T> {
    let mut sides =
        Side::BOTH.into_iter().filter(|side| *side == Side::A || !setting.habits.has_computer);
    sides.find_map(|side| look(setting, side, text, &mut read))
}

/// A sign of an option, and whether it worked as it was answered.
type Sign<T> = Option<(T, bool)>;

/// [`either_side`], under the spelling of yes that the question about `topic` takes.
fn with_spelling<T>(
    setting: &mut Setting<'_>,
    topic: Topic,
    text: &str,
    read: impl Fn(&mut Probe<'_, '_>) -> Sign<T>,
) -> Option<T> {
    let mut found = None;
    find_spelling(setting, topic, |setting| {
        let (value, works, is_asked) = either_side(setting, text, |probe| {
            read(probe).map(|(value, works)| (value, works, probe.run.asked.contains(&topic)))
        })?;
        if works || found.is_none() {
            found = Some(value);
        }
        (works || is_asked).then_some(works)
    });
    found
}

impl Probe<'_, '_> {
    fn lists(&self, row: u8, column: u8) -> bool {
        self.run.screen.lists(0, square(self.side, row, column))
    }

    fn name(&self) -> &'static str {
        self.run.game.position.piece(self.side, 0).map_or("", Piece::name)
    }

    /// Types a move, and says whether it is taken. What is offered next is declined.
    fn goes_to(&mut self, row: u8, column: u8) -> bool {
        let is_typed = self.run.offer(self.name(), &words(square(self.side, row, column)));
        if let Some((_, no)) = self.run.jump_choice() {
            self.run.say(&no);
        }
        is_typed && !self.run.is_still_asking() && self.run.decline_offers(None).is_ok()
    }

    /// How many rows from home the piece is shown, and whether as a dame.
    fn whereabouts(&self) -> Option<(u8, bool)> {
        let (piece, square) = self.run.screen.placement(self.side, 0)?;
        Some((square.row().abs_diff(self.side.home_row()), piece.is_dame))
    }

    fn dame_moves(&self) -> Option<DameMoves> {
        // A move to the far row may be a teleport.
        let is_near = |to: &Square| to.row() != self.side.far_row();
        let listed = self
            .run
            .screen
            .listed()
            .map(|(_, to)| to)
            .filter(is_near)
            .fold(0, |squares, to| squares | to.bit());
        let reach = |dame| {
            let moves = Rules { dame, ..Rules::default() }.moves(&self.run.game.position);
            moves.iter().map(|play| play.to).filter(is_near).map(Square::bit).sum::<u64>()
        };
        let ways = [DameMoves::Both, DameMoves::Leap, DameMoves::Queen].into_iter();
        let nearest = ways.min_by_key(|dame| (reach(*dame) ^ listed).count_ones());
        nearest.filter(|_| listed & !reach(DameMoves::Forward) != 0)
    }

    fn crown(&mut self) -> Option<Crown> {
        self.run.offer(self.name(), &words(square(self.side, 7, 6)));
        let is_vague = matches!(self.run.topic(), Topic::Piece | Topic::Unknown)
            && !self.run.has_turn_passed()
            && prompts::mentions(
                self.run.talk.heard(),
                &["opponent*", "their*", "take", "replace", "enemy*"],
            );
        if self.run.topic() == Topic::Take || is_vague {
            return Some(Crown::Replace);
        }
        self.run.decline_offers(None).ok()?;
        (self.whereabouts() == Some((7, true))).then_some(Crown::Stay)
    }

    /// Unless a piece `arrives` where there is room for it, only the list of moves can tell.
    fn home_full(&mut self, arrives: bool) -> Option<HomeFull> {
        if self.run.screen.offered.is_empty() {
            return None;
        }
        if !self.lists(7, 6) || (arrives && !self.goes_to(7, 6)) {
            return Some(HomeFull::Forbid);
        }
        match self.whereabouts() {
            _ if !arrives => None,
            Some((6, false)) => Some(HomeFull::Forbid),
            Some((..7, _)) => Some(HomeFull::NextRow),
            _ => self.run.talk.stop().map(|_| HomeFull::NextRow),
        }
    }

    fn multi_jump(probe: &mut Probe<'_, '_>) -> Sign<MultiJump> {
        let landings = [(2, 3), (4, 5), (6, 7)];
        let mut hops = landings.iter().rposition(|(row, column)| probe.lists(*row, *column))? + 1;
        let (name, mut is_asked) = (probe.name(), false);
        for (typed, (row, column)) in (1..).zip(landings).take(if hops == 1 { 3 } else { 0 }) {
            probe.run.offer(name, &words(square(probe.side, row, column)));
            if probe.run.screen.error.is_some() {
                break;
            }
            hops = typed;
            if let Some((yes, _)) = probe.run.jump_choice() {
                is_asked |= probe.run.topic() == Topic::JumpAgain;
                probe.run.agree_to_jump(&yes);
            }
            if !probe.run.wants_a_hop() {
                break;
            }
        }
        // It may have jumped on by itself.
        match hops.max(probe.whereabouts().map_or(0, |(row, _)| usize::from(row) / 2)) {
            3 => Some((MultiJump::Chain, true)),
            2 => Some((MultiJump::Double, true)),
            _ => is_asked.then_some((MultiJump::Double, false)),
        }
    }

    fn score(&self) -> Option<i32> {
        let screen = &self.run.screen;
        let fits = |worth: &i32| {
            screen
                .check_ending(
                    &Rules { score: Some(*worth), ..Rules::default() },
                    &self.run.game.position,
                )
                .is_ok()
        };
        screen.shows_scores().then(|| DAME_WORTHS.clone().find(fits).unwrap_or(10))
    }

    /// The program `ends` a game in which a side without a dame is stuck.
    fn teleport(&mut self, ends: bool) -> Sign<()> {
        let is_offered = self.run.acceptance(Topic::Teleport);
        if let Some(yes) = &is_offered {
            self.run.say_aside(yes).ok()?;
        }
        let is_asking = matches!(self.run.topic(), Topic::Piece | Topic::Row | Topic::Column);
        let is_far = |(_, to): (Piece, Square)| to.row() == self.side.far_row();
        let is_meant = ends && is_asking && self.run.screen.listed().all(is_far);
        let is_named = prompts::mentions(self.run.talk.heard(), Topic::Teleport.vocabulary());
        (is_offered.is_some() || is_meant || is_named).then_some(((), is_asking))
    }

    fn skip(probe: &mut Probe<'_, '_>) -> Sign<Skip> {
        let (position, run) = (probe.run.game.position, &mut *probe.run);
        let is_named = run.named_key(Topic::Skip).is_some()
            && prompts::mentions(&run.talk.transcript, topics::SKIP);
        let from = run.talk.transcript.len();
        run.ask_to_skip();
        run.decline_offers(None).ok()?;
        let first_line =
            |text: &str| text.lines().find(|line| !line.trim().is_empty()).map(str::to_owned);
        let (reply, is_taken) = (first_line(&run.talk.transcript[from..]), !run.is_still_asking());
        let works = run.has_turn_passed() && run.screen.error.is_none();
        let is_counted = run.screen.with_counters(&position).moves_made[position.next.index()]
            > position.moves_made[position.next.index()];
        let skip = if is_counted { Skip::Counted } else { Skip::Uncounted };
        if is_named || !is_taken {
            return is_named.then_some((skip, works));
        }
        // Unless a word that means nothing does the same.
        if run.topic() != Topic::Piece {
            return works.then_some((skip, true));
        }
        run.say("zzz");
        (run.is_still_asking() || first_line(run.talk.heard()) != reply).then_some((skip, works))
    }
}
