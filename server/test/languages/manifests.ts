export const using = (names, more = {}) => ({
  'package.json': JSON.stringify({
    private: true,
    dependencies: Object.fromEntries(names.split(' ').map((name) => [name, '1'])),
    ...more,
  }),
});
