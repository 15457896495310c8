import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineAudit(program: Command): void {
  const audit = program
    .command('audit')
    .description('read and verify the audit trail')
    .addHelpText('after', examples("audit list -q 'action:user.*' --limit 20", 'audit verify'));
  listCommand(audit, 'list who did what, newest first')
    .addHelpText('after', examples("audit list -q 'action:user.*' --limit 20"))
    .action(run(async () => (await actions()).listAudit));
  audit
    .command('verify')
    .description('name the first altered or missing record of each organisation')
    .addHelpText('after', examples('audit verify --org Acme'))
    .action(run(async () => (await actions()).verifyAudit));
}
