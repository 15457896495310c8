// zod compiles parsers with eval, which the content security policy forbids. It reads this setting
// as each schema is made, so it has to be in place before any module runs.
globalThis.__zod_globalConfig = { jitless: true };
