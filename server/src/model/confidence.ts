/** Why a target is believed, and how far. This is the only table of confidences; docs/accuracy.md checks it. */
import type { Evidence } from './answer';

/** The least confidence that the lens, callers and impact show unless asked otherwise. */
export const DEFAULT_MIN_CONFIDENCE = 0.15;

/** At most 32. In order: the certain; the uncertain that name one symbol; from `Name` on, those that name a set. */
export const Reason = {
  Scope: 0,
  Receiver: 1,
  Typed: 2,
  Variant: 3,
  TypedUnion: 4,
  LikelyReceiver: 5,
  OneOfReceivers: 6,
  OneOfSeveral: 7,
  OneOfMany: 8,
  Held: 9,
  OneOfHeld: 10,
  Protocol: 11,
  OneOfProtocols: 12,
  Handler: 13,
  Request: 14,
  LikelyRequest: 15,
  OneOfRoutes: 16,
  Reads: 17,
  Writes: 18,
  Declares: 19,
  Name: 20,
  WeakName: 21,
  TopLevelName: 22,
  Flow: 23,
  Computed: 24,
  Escape: 25,
  Override: 26,
  Structural: 27,
  Handed: 28,
  PartOf: 29,
  Declared: 30,
} as const;
export type Reason = (typeof Reason)[keyof typeof Reason];

export const isCertain = (reason: number): boolean => reason <= Reason.Typed || reason >= Reason.PartOf;

export const isLikelyReceiver = (reason: number): boolean =>
  reason >= Reason.LikelyReceiver && reason <= Reason.OneOfMany;

/** The reason for each of the `count` members that the possible types of a receiver have. */
export const amongReceivers = (count: number): Reason =>
  count <= 2 ? Reason.OneOfReceivers : count <= 5 ? Reason.OneOfSeveral : Reason.OneOfMany;

/** The reason for each of the `count` functions that a called value may be. */
export const amongHeld = (count: number): Reason => (count <= 5 ? Reason.Held : Reason.OneOfHeld);

export const isHeld = (reason: number): boolean => reason === Reason.Held || reason === Reason.OneOfHeld;

interface Ground {
  evidence: Evidence;
  /** With a single candidate. `shareAmong` lowers it when there are more. */
  confidence: number;
  why: string;
  /** How many more candidates halve it. Few guesses by name are right at once, but a site runs many overrides. */
  spread: number;
}

const ground = (evidence: Evidence, confidence: number, why: string, spread = 1): Ground => ({
  evidence,
  confidence,
  why,
  spread,
});

export const GROUNDS: Readonly<Record<Reason, Ground>> = {
  [Reason.Scope]: ground('scope', 1, 'Scopes and imports lead to it.'),
  [Reason.Receiver]: ground('receiver', 1, 'The type of the receiver is written down.'),
  [Reason.Typed]: ground('typed', 1, 'A language server or an index named it as the definition.'),
  [Reason.Variant]: ground('dispatch', 0.6, 'It is one of several definitions that this name may have.'),
  [Reason.TypedUnion]: ground('dispatch', 0.6, 'A language server named it as one of several definitions.'),
  [Reason.LikelyReceiver]: ground('flow', 0.95, 'The receiver probably has this type, but may have another.'),
  [Reason.OneOfReceivers]: ground(
    'flow',
    0.8,
    'The receiver has one of a few types, and this is one of them.',
  ),
  [Reason.OneOfSeveral]: ground(
    'flow',
    0.5,
    'The receiver has one of several types, and this is one of them.',
  ),
  [Reason.OneOfMany]: ground('flow', 0.16, 'The receiver has one of many types, and this is one of them.'),
  [Reason.Held]: ground('flow', 0.8, 'The value that is called may be this one.'),
  [Reason.OneOfHeld]: ground('flow', 0.25, 'The value that is called may be this one, among many.'),
  [Reason.Protocol]: ground(
    'convention',
    0.95,
    'The language or the test runner calls it here, without naming it.',
  ),
  [Reason.OneOfProtocols]: ground(
    'convention',
    0.3,
    'The language calls it here, if the value has this one of its possible types.',
  ),
  [Reason.Handler]: ground('convention', 0.98, 'The framework calls it for this route.'),
  [Reason.Request]: ground('convention', 0.95, 'The method and the URL fit this route.'),
  [Reason.LikelyRequest]: ground(
    'convention',
    0.8,
    'The URL fits this route, but its base or a prefix is not known.',
  ),
  [Reason.OneOfRoutes]: ground('convention', 0.4, 'The URL fits this route, and others equally well.'),
  [Reason.Reads]: ground('convention', 0.95, 'A query or a model reads the table here.'),
  [Reason.Writes]: ground('convention', 0.95, 'A query or a model writes the table here.'),
  [Reason.Declares]: ground('convention', 0.95, 'A model or a schema declares the table here.'),
  [Reason.Name]: ground('name', 0.85, 'The name fits, but the type of the receiver is not known.', 1.3),
  [Reason.WeakName]: ground('name', 0.14, 'The name fits, but the receiver is probably something else.'),
  [Reason.TopLevelName]: ground('name', 0.5, 'The name fits, but no import could be followed to it.'),
  [Reason.Flow]: ground(
    'flow',
    0.95,
    'It is passed, stored or returned as a value that can reach this call.',
    6,
  ),
  [Reason.Computed]: ground('convention', 0.7, 'A computed name with a fixed prefix may select it.', 6),
  [Reason.Escape]: ground('flow', 0.4, 'Its whole module is handed on as a value.', 4),
  [Reason.Override]: ground('dispatch', 0.95, 'It overrides or implements the member that is named here.', 9),
  [Reason.Structural]: ground(
    'dispatch',
    0.6,
    'Its object has the shape of the type whose member is named here.',
    5,
  ),
  [Reason.Handed]: ground('flow', 0.7, 'It is defined here, in a value that is handed on.'),
  [Reason.Declared]: ground('scope', 1, 'Its class or interface is declared to derive from it.'),
  [Reason.PartOf]: ground('scope', 1, 'It is part of it, and can run whenever that is in use.'),
};

/** For a guess that feedback called right. It is set by judgement, and not measured. */
export const LEARNED = ground(
  'learned',
  0.98,
  'Feedback or a confirmed answer of a model says so, and neither file has changed since.',
);

export const groundOf = (reason: number): Ground => GROUNDS[reason as Reason];

/** How often what is reported as a hole is one. A class can gain members in more ways than a module can. */
export const HOLE_CONFIDENCE = { module: 0.9, export: 0.9, member: 0.8 } as const;

/** A candidate that the calling code should not reach, as in a test file, counts this much of another. */
export const REMOTE_CANDIDATE_SHARE = 0.05;

/** An override counts this much when the member that it replaces has code of its own, which may run instead. */
export const RIVALLED_OVERRIDE_SHARE = 0.55;

/** However unlikely, a declared override stays above the default minimum. */
export const LEAST_OVERRIDE_CONFIDENCE = 0.2;

/** From production code, what tests pass in or derive counts this much of the rest: a test run does call it. */
export const TEST_DOUBLE_SHARE = 0.7;

/**
 * Over a program's life, one site in production code runs most of the functions that can get there, where a site
 * in a test runs few. This is what is left of a reason's confidence among `count` of them.
 */
export const shareAtHub = (count: number): number => 1 / (1 + ((count - 1) / 150) ** 0.3);

/** A weak guess is mostly at a method behind an outside interface, and several of those can be right at once. */
export const weakShare = (share: number): number => share ** 0.15;

/** What is left of a reason's confidence among `count` candidates. */
export const shareAmong = (reason: Reason, count: number): number =>
  1 / (1 + (count - 1) / groundOf(reason).spread);
