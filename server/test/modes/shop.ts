/** A small project whose tests exercise three features, and the capture that says so. */
const FEATURES = {
  invoice: ['render_invoice', 'invoice_total', 'send_invoice', 'invoice_number', 'invoice_lines'],
  session: ['open_session', 'renew_session', 'close_session', 'session_user'],
  parcel: ['weigh_parcel', 'track_parcel'],
};
const TESTS = { invoice: 4, session: 6, parcel: 14 };
const LEGACY = ['read_legacy_header', 'read_legacy_rows', 'convert_legacy_row'];

const source = (names) => names.map((name) => `def ${name}():\n    pass\n\n`).join('');
const namesFor = (feature) => Array.from({ length: TESTS[feature] }, (_, at) => `test_${feature}_${at}`);
const core = ['src/core.py::load_settings', 'tests/helpers.py::make_shop'];

export const shopFiles = {
  'src/core.py': source(['load_settings', 'never_run']),
  'src/legacy.py': source(LEGACY),
  'tests/helpers.py': source(['make_shop']),
  'tests/test_legacy.py': source(['test_old_export']),
};
export const shopTests = {
  'tests/test_legacy.py::test_old_export': [core[0], ...LEGACY.map((name) => `src/legacy.py::${name}`)],
};
for (const [feature, names] of Object.entries(FEATURES)) {
  shopFiles[`src/${feature}.py`] = source(names);
  shopFiles[`tests/test_${feature}.py`] = source(namesFor(feature));
  for (const test of namesFor(feature))
    shopTests[`tests/test_${feature}.py::${test}`] = [
      ...core,
      ...names.map((name) => `src/${feature}.py::${name}`),
    ];
}

/** Each test's function ids as a matrix for NumPy. */
export function matrixOf(tests) {
  const columns = [...new Set(Object.values(tests).flat())];
  return Object.values(tests).map((ids) => ids.map((id) => columns.indexOf(id)));
}
