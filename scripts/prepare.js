import { writeClientTypes } from './client-types.js';
import { makeReady } from './ready.js';

// npm runs this for a tarball and for an install from git, which both need the program built, and
// also after installing a checkout's own packages, which does not.
const isOwnInstall =
  ['install', 'ci'].includes(process.env.npm_command) &&
  process.env.INIT_CWD?.startsWith(process.cwd());
if (!isOwnInstall || process.env.npm_config_global === 'true') {
  makeReady();
  writeClientTypes();
}
