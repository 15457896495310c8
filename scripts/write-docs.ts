import { writeFileSync } from 'node:fs';
import { createProgram } from '../apps/tui/src/cli/program';
import { commandReference } from '../apps/tui/src/cli/reference/reference';

writeFileSync(new URL('../docs/commands.md', import.meta.url), commandReference(createProgram()));
