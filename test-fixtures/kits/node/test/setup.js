// Only the project's own configuration loads this, and the tests cannot run without it.
globalThis.setUp = (hook) => (globalThis.beforeAll ?? globalThis.before)(hook);
globalThis.tearDown = (hook) => (globalThis.afterAll ?? globalThis.after)(hook);
