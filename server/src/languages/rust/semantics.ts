import type { Semantics } from '../../model/semantics';
import { words } from '../common/words';
import { containers } from './standard-types';

/** Methods of the standard library that `containers` has no need to describe. */
const OTHER_METHODS = `canonicalize char_indices components copy_from_slice dedup eq_ignore_ascii_case fill find file_stem
  is_absolute is_ascii is_sorted matches rotate_left rsplit_terminator scan split_inclusive splice to_ascii_lowercase
  trim_ascii unzip with_file_name binary_search sort_unstable shrink_to_fit into_boxed_slice into_bytes into_string
  abs add append as_bytes as_os_str as_ptr as_raw_fd bits borrow build call cmp concat description
  display div downcast_ref elapsed eq exists extend_from_slice extension file_name file_type finish flush fmt from try_from from_iter from_str
  ge gt hash is_dir is_file is_match is_symlink join kind le load lt metadata mul ne neg not open partial_cmp path poll pow
  read read_exact read_line read_to_end read_to_string reserve resize reverse seek send set size_hint sort source spawn
  store sub swap to_be_bytes to_le_bytes to_str to_string_lossy truncate wait write write_all write_char write_fmt write_str`;

export const semantics: Semantics = {
  builtins: new Set(),
  openGlobals: new Set(),
  containers,
  typeOperators: new Map(),
  inertBases: new Set(words('Send Sync Sized Unpin Copy Eq')),
  commonMethods: new Set([
    ...words(OTHER_METHODS),
    ...[...containers.values()].flatMap(({ methods = {} }) => Object.keys(methods)),
  ]),
  storingMethods: new Set(words('push push_back push_front insert')),
  fetchingMethods: new Set(
    words('get get_mut pop remove iter unwrap expect as_ref take clone copied cloned'),
  ),
  invokingMethods: new Set(),
  bindingMethods: new Set(),
  constructors: [],
  classesAreValues: true,
  protocol: {},
  promise: 'Future',
  tuple: 'tuple',
  guardName: /(?!)/,
  starsBindLocally: false,
  passesThroughStar: () => true,
  publishesByDefault: () => true,
  sharing: 'workspace',
  packageIsUnit: true,
  closedTypes: true,
  tieredScopes: true,
};
