//! Paying a cost from a hand, with conversions and wild cards.

use std::cell::Cell;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::parts::Converter;
use super::{Seat, State};
use crate::ruleset::{Cards, Conversion, Cost, Outline, Suit};

/// A conversion that can be used now.
#[derive(Debug, Clone, Copy)]
struct Open {
    from: u32,
    to: u32,
    left: u16,
    /// Which it is, if its uses are counted.
    counted_as: Option<Converter>,
}

/// What a fighter has to pay with at this moment.
#[derive(Debug, Clone)]
pub struct Purse {
    cards: Cards,
    conversions: SmallVec<[Open; 4]>,
    /// The suits that pay for anything, without limit.
    wild: u32,
    /// Steps of search so far, for the caller to charge.
    pub work: Cell<usize>,
}

/// One way to pay.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Payment {
    pub cards: Cards,
    converted: SmallVec<[Converter; 2]>,
}

impl State {
    pub fn purse(&self, seat: Seat) -> Purse {
        self.purse_of(seat, self.paying_pile(seat).map(|pile| self.suits_in(pile)).unwrap_or_default())
    }

    /// What the fighter could pay if they held these cards.
    #[inline]
    pub fn purse_of(&self, seat: Seat, cards: Cards) -> Purse {
        let conversions = self.open_conversions(seat);
        let wilds = conversions.iter().filter(|open| open.to == u32::MAX && open.counted_as.is_none());
        Purse { cards, wild: wilds.fold(0, |set, open| set | open.from), conversions, work: Cell::new(0) }
    }

    /// Those of the fighter's kit and of their statuses, with wild cards last.
    fn open_conversions(&self, seat: Seat) -> SmallVec<[Open; 4]> {
        let mut all = SmallVec::<[Open; 4]>::new();
        for (place, conversion) in (0..).zip(&self.seats[seat.0].kit.conversions) {
            all.extend(self.open(seat, conversion, Converter { status: None, place }, 1));
        }
        let of_kit = all.len();
        for status in self.statuses(seat) {
            let uses = &self.rules[self.rules.statuses[status].thing].uses;
            for (place, conversion) in (0..).zip(uses.iter().filter_map(|used| used.conversion.as_ref())) {
                let stacks = self.stacks(seat, status).try_into().unwrap_or(u16::MAX);
                all.extend(self.open(seat, conversion, Converter { status: Some(status as u32), place }, stacks));
            }
        }
        if all.len() > of_kit {
            all.sort_by_key(|open| (open.to == u32::MAX, open.counted_as.is_some()));
        }
        all
    }

    /// Each stack of a status allows its limit again.
    fn open(&self, seat: Seat, conversion: &Conversion, converter: Converter, stacks: u16) -> Option<Open> {
        let used = || self.converted.iter().filter(|&&it| it == (seat, converter)).count() as u16;
        let left = conversion.limit.map_or(u16::MAX, |limit| limit.saturating_mul(stacks).saturating_sub(used()));
        let counted_as = conversion.limit.map(|_| converter);
        let is_open = left > 0 && (!conversion.own_turn_only || self.active == Some(seat));
        is_open.then_some(Open { from: conversion.from, to: conversion.to, left, counted_as })
    }

    pub fn pay(&mut self, seat: Seat, payment: &Payment) {
        let Some(hand) = self.paying_pile(seat) else { return };
        let discard = hand.beside(self.rules.zones[hand.zone].discards_to.unwrap_or(0));
        for (suit, count) in payment.cards.suits() {
            self.move_cards(hand, discard, suit, count);
        }
        self.converted.extend(payment.converted.iter().map(|&conversion| (seat, conversion)));
    }
}

impl Purse {
    /// A search this long is cut off, and charging for it then stops the script.
    const MOST_WORK: usize = 4_000_000;
    const MOST_WAYS: usize = 40;

    /// The conversions that it has a card for: from and to which suits, and how many more times if that is limited.
    pub fn conversions(&self) -> impl Iterator<Item = (u32, u32, Option<u16>)> {
        let usable = self.conversions.iter().filter(|open| self.count(open.from) > 0);
        usable.map(|open| (open.from, open.to, open.counted_as.map(|_| open.left)))
    }

    /// A named card cannot help to pay for itself.
    pub fn without(&self, suit: Option<usize>) -> Self {
        let mut less = Self { work: Cell::new(0), ..self.clone() };
        suit.map(|suit| less.cards.take(suit, 1));
        less
    }

    pub fn affords(&self, cost: &Cost) -> bool {
        let (mut short, mut short_suits, mut cost_suits) = (0, 0_u32, 0_u32);
        for (suit, count) in cost.iter() {
            let missing = count.saturating_sub(self.cards.count(suit));
            short += u32::from(missing);
            short_suits |= u32::from(missing > 0) << suit;
            cost_suits |= 1 << suit;
        }
        if short == 0 || short <= self.count(self.wild & !cost_suits) {
            return true;
        }
        let helpful = self.conversions.iter().filter(|open| open.to & short_suits != 0);
        let most_converted: u32 = helpful.map(|open| self.count(open.from).min(open.left.into())).sum();
        short <= most_converted && cost.size() <= self.cards.size() && self.usual(cost).is_some()
    }

    /// A test that every cost which can be paid passes, and few others.
    pub fn sieve(&self) -> impl Fn(&Outline) -> bool + use<> {
        let most_converted: u32 = self.conversions.iter().map(|open| self.count(open.from).min(open.left.into())).sum();
        let held = self.cards.outline();
        move |cost| held.lacks(cost) <= most_converted
    }

    fn count(&self, mut suits: u32) -> u32 {
        if suits == u32::MAX {
            return self.cards.size();
        }
        let mut count = 0;
        while suits != 0 {
            count += u32::from(self.cards.count(suits.trailing_zeros() as usize));
            suits &= suits - 1;
        }
        count
    }

    /// The payment that uses exact cards, then conversions, then wild cards.
    pub fn usual(&self, cost: &Cost) -> Option<Payment> {
        if cost.iter().all(|(suit, count)| count <= self.cards.count(suit)) {
            return Some(Payment { cards: cost.as_cards(), ..Payment::default() });
        }
        self.search(cost, &mut |payment| ControlFlow::Break(Some(payment.clone()))).break_value().flatten()
    }

    /// Each different set of cards that pays, the usual one first.
    pub fn ways(&self, cost: &Cost) -> Vec<Payment> {
        let mut ways: Vec<Payment> = Vec::new();
        let _ = self.search(cost, &mut |payment| {
            if ways.iter().all(|way| way.cards != payment.cards) {
                ways.push(payment.clone());
            }
            if ways.len() < Self::MOST_WAYS { ControlFlow::Continue(()) } else { ControlFlow::Break(None) }
        });
        ways
    }

    /// The fewest more cards that would make the cost payable, as near as a greedy count finds.
    pub fn shortfall(&self, cost: &Cost) -> Cost {
        let (mut paid, mut short) = (Cost::default(), Cost::default());
        let exact = |suit: usize, count: u16| count.min(self.cards.count(suit));
        cost.iter().for_each(|(suit, count)| paid.add(suit, exact(suit, count)));
        for suit in cost.iter().flat_map(|(suit, count)| std::iter::repeat_n(suit, (count - exact(suit, count)).into()))
        {
            let mut more = paid.clone();
            more.add(suit, 1);
            if self.affords(&more) { paid = more } else { short.add(suit, 1) }
        }
        short
    }

    fn search(&self, cost: &Cost, found: &mut dyn FnMut(&Payment) -> Flow) -> Flow {
        if cost.size() > self.cards.size() {
            return ControlFlow::Continue(());
        }
        // Cards that can be matched exactly come first, so that no conversion takes one of those.
        let mut owed = SmallVec::<[usize; 16]>::new();
        for exact in [true, false] {
            for (suit, count) in cost.iter() {
                let held = count.min(self.cards.count(suit));
                owed.extend(std::iter::repeat_n(suit, usize::from(if exact { held } else { count - held })));
            }
        }
        Search {
            purse: self,
            left: self.cards,
            conversions: SmallVec::from_slice(&self.conversions),
            payment: Payment::default(),
            found,
        }
        .pay(&owed, 0)
    }
}

type Flow = ControlFlow<Option<Payment>>;

struct Search<'a> {
    purse: &'a Purse,
    left: Cards,
    conversions: SmallVec<[Open; 4]>,
    payment: Payment,
    found: &'a mut dyn FnMut(&Payment) -> Flow,
}

impl Search<'_> {
    /// Tries each means of paying the next card: 0 is the exact card, then each conversion with
    /// each suit. Equal cards take their means in rising order, so no set is tried twice.
    fn pay(&mut self, owed: &[usize], first_means: usize) -> Flow {
        let Some((&suit, later)) = owed.split_first() else { return (self.found)(&self.payment) };
        self.purse.work.set(self.purse.work.get() + 1);
        if self.purse.work.get() > Purse::MOST_WORK {
            return ControlFlow::Break(None);
        }
        let next_means = |means: usize| if later.first() == Some(&suit) { means } else { 0 };
        if first_means == 0 {
            self.spend(suit, later, 0)?;
        }
        for at in 0..self.conversions.len() {
            let open = self.conversions[at];
            if open.left == 0 || open.to >> suit & 1 == 0 {
                continue;
            }
            // "Any card" should not eat a wild card while a plain one would do.
            for mut cards in [open.from & !self.purse.wild, open.from & self.purse.wild].map(|set| set & !(1 << suit)) {
                while cards != 0 {
                    let card = cards.trailing_zeros() as usize;
                    cards &= cards - 1;
                    let means = 1 + (2 * at + (self.purse.wild >> card & 1) as usize) * Suit::MOST + card;
                    if means >= first_means && self.left.count(card) > 0 {
                        self.conversions[at].left -= 1;
                        self.payment.converted.extend(open.counted_as);
                        self.spend(card, later, next_means(means))?;
                        open.counted_as.and_then(|_| self.payment.converted.pop());
                        self.conversions[at].left += 1;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn spend(&mut self, card: usize, later: &[usize], first_means: usize) -> Flow {
        if self.left.take(card, 1) == 1 {
            self.payment.cards.add(card, 1);
            self.pay(later, first_means)?;
            self.payment.cards.take(card, 1);
            self.left.add(card, 1);
        }
        ControlFlow::Continue(())
    }
}
