import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

export function defineJob(program: Command): void {
  const job = program
    .command('job')
    .description("see the server's background work")
    .addHelpText('after', examples('job list --limit 20'));
  listCommand(job, 'list jobs, newest first')
    .addHelpText('after', examples('job list -q status:failed'))
    .action(run(async () => (await import('./actions')).listJobs));
}
