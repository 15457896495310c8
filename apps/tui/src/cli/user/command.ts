import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

function withPrivileges(command: Command): Command {
  return command
    .option('--role <role>', 'viewer, analyst or admin')
    .option('--title <title>', "a job title, such as 'Security Analyst': a preset of the other two")
    .option('--clearance <level>', 'unclassified, confidential, secret or top_secret');
}

export function defineUser(program: Command): void {
  const user = program
    .command('user')
    .description('invite, change and list users')
    .addHelpText(
      'after',
      examples('user add ada --role analyst --org Acme', 'user edit ada --clearance secret'),
    );
  const verb = (name: string, description: string): Command =>
    user
      .command(name)
      .description(description)
      .argument('<name>', 'the name that they sign in with');

  withPrivileges(verb('add', 'invite a user; prints the link with which they choose a passphrase'))
    .addHelpText('after', examples('user add ada --role analyst'))
    .action(run(async () => (await actions()).addUser));
  listCommand(user, "list the organisation's users")
    .addHelpText('after', examples('user list -q role:admin'))
    .action(run(async () => (await actions()).listUsers));
  withPrivileges(verb('edit', "change a user's role, title or clearance"))
    .addHelpText('after', examples('user edit ada --role admin'))
    .action(run(async () => (await actions()).changeUser));
  verb('disable', 'end their sessions and keep them out')
    .addHelpText('after', examples('user disable ada'))
    .action(run(async () => (await actions()).disable));
  verb('enable', 'let a disabled user back in')
    .addHelpText('after', examples('user enable ada'))
    .action(run(async () => (await actions()).enable));
  verb('reset', 'remove their credentials and sessions; prints a new invitation')
    .addHelpText('after', examples('user reset ada'))
    .action(run(async () => (await actions()).reset));
}
