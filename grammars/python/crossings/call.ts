import type { Call as ReadCall } from '../../common/read-call';
import type { Reader } from '../reader';

export interface Call extends ReadCall {
  /** Whether it is a decorator, of `facts.owner`. */
  decorates: boolean;
}

/** By the callee's last name. */
export type CallNoters = Record<string, (reader: Reader, call: Call) => void>;

export const forEach = (names: string, note: CallNoters[string]): CallNoters =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, note]));
