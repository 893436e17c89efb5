use super::{line_ups, on_every_system, open, setup};
use crate::bots::Bot;
use crate::game::Match;
use crate::learning::Trainer;
use crate::record::{Journal, Setup};
use crate::session::Session;
use crate::text::Problems;

fn checked<T>(setup: &Setup, result: Result<T, Problems>) -> T {
    result.unwrap_or_else(|problems| panic!("{:?}, seed {}:\n{problems}", setup.sides, setup.seed))
}

fn play_out(session: &Session, setup: &Setup, bots: &[Bot], keeps_journal: bool) -> (Match, Journal) {
    let mut fight = Match::new(session.game(), setup.clone()).unwrap();
    (fight.audited, fight.keeps_journal) = (keeps_journal, keeps_journal);
    let bots: Vec<_> = bots.iter().cycle().take(setup.sides.len()).cloned().map(Some).collect();
    let journal = checked(setup, fight.play(&bots, u64::MAX));
    assert!(fight.outcome().is_some(), "{setup:?} did not end");
    (fight, journal)
}

#[test]
fn random_matches_end_keep_the_invariants_and_replay_from_their_records() {
    on_every_system(|system| {
        let session = open(system);
        assert!(!session.game().rules.all("invariant").is_empty(), "{system} declares no invariant");
        for (seed, sides) in (0..).zip(line_ups(&session.game().rules)) {
            let setup = setup(sides, seed);
            let (played, journal) = play_out(&session, &setup, &[Bot::Random], true);

            let mut replayed = Match::new(session.game(), setup.clone()).unwrap();
            let mut log = checked(&setup, replayed.play(&[], 0)).log;
            for given in &journal.answers {
                let before = replayed.state().view(None);
                let news = checked(&setup, replayed.say(&given.said, false));
                if given.sealed
                    && replayed.pending().is_some_and(|next| next.is_sealed)
                    && replayed.state().turn == before.turn
                {
                    assert!(
                        news.log.is_empty() && replayed.state().view(None) == before,
                        "{setup:?} showed a sealed choice"
                    );
                }
                log.extend(news.log);
            }
            assert_eq!(log, journal.log, "{setup:?}");
            assert_eq!(replayed.state().view(None), played.state().view(None), "{setup:?}");
        }
    });
}

#[test]
fn greedy_plays_every_fighter_and_the_log_changes_nothing() {
    on_every_system(|system| {
        let session = open(system);
        let rules = &session.game().rules;
        let greedy = Trainer::default().bot(session.game(), "greedy").unwrap();
        let all = line_ups(rules);
        let fighters = rules.all("fighter").len();
        // Each fighter against the next, and then the larger line-ups.
        let sample = (0..fighters).map(|at| at * fighters + (at + 1) % fighters).chain(fighters * fighters..all.len());
        for at in sample {
            let setup = setup(all[at].clone(), at as u64);
            let bots = [greedy.clone(), if at % 2 == 0 { greedy.clone() } else { Bot::Random }];
            let (told, _) = play_out(&session, &setup, &bots, true);
            let (silent, _) = play_out(&session, &setup, &bots, false);
            assert_eq!((told.state().view(None), told.decisions()), (silent.state().view(None), silent.decisions()));
        }
    });
}

#[test]
fn every_fighter_hears_turn_start() {
    on_every_system(|system| {
        let mut session = open(system);
        let mut rulebook = session.rulebook().clone();
        rulebook.add("on turn_start(me) { say(\"heard by {}\", me.seat); }");
        session.set_rules(rulebook).unwrap();
        let mut heard = String::new();
        for (seed, sides) in (0..).zip(line_ups(&session.game().rules)).take(4) {
            let (_, journal) = play_out(&session, &setup(sides, seed), &[Bot::Random], true);
            heard.extend(journal.log.into_iter().map(|line| line.text));
        }
        assert!(heard.contains("heard by 0") && heard.contains("heard by 1"));
    });
}
