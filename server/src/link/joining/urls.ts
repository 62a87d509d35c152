/** Reads the URL of a request, in which `HOLE` stands for what is computed. */
import { ROUTE_NAME } from '../../model/crossings';
import { HOLE } from '../../model/joins';

export interface Url {
  segments: string[];
  /** Whether something unknown comes before the segments. */
  hasBase: boolean;
}

const ORIGIN = /^(?:[a-z\0][a-z\d+.-]*:)\/\/([^/]*)|^\/\/([^/]*)/i;
/** This machine, a name that only a private network has, or one that is computed. */
const OWN_HOST =
  /^(?:[^.]*|127(?:\.\d+){3}|0\.0\.0\.0|.*\.(?:localhost|local|internal|test)|[\0.]*)(?::[\d\0]*)?\0?$/i;
/** As generated clients write a parameter that they fill in later. */
const PLACEHOLDER = /\{\w*\}|(?<=\/):[A-Za-z_]\w*/g;

/** A URL as a client with this base sends it. */
export function below(base: string, url: string): string {
  if (!base || ORIGIN.test(url) || url.startsWith(ROUTE_NAME)) return url;
  return url ? `${base.replace(/\/$/, '')}/${url.replace(/^\//, '')}` : base;
}

/** Undefined for a URL of another host, and for one that names no path. */
export function urlOf(written: string): Url | undefined {
  const [origin = '', named, bare] = ORIGIN.exec(written) ?? [];
  const host = named ?? bare;
  if (host === undefined ? /^[a-z]+:/i.test(written) : !OWN_HOST.test(host)) return undefined;
  const path = (written.slice(origin.length).split(/[?#]/)[0] ?? '').replaceAll(PLACEHOLDER, HOLE);
  const segments = path.split('/').filter((it) => it !== '' && it !== '.');
  if (host !== undefined || path.startsWith('/')) return { segments, hasBase: false };
  // A relative URL is below a page or a base that is not known.
  const first = segments.findIndex((it) => it !== HOLE && it !== '..');
  if (first < 0) return /^\0\/+$/.test(path) ? { segments: [], hasBase: false } : undefined;
  const [head = '', ...rest] = segments.slice(first);
  return { segments: [head.replace(/^\0/, ''), ...rest], hasBase: true };
}
