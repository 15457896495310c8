import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../../../package.json';
import { printableLines } from '../text/printable';
import { defineAddress } from './address/command';
import { defineAlert } from './alert/command';
import { defineApi } from './api/command';
import { defineAttempt } from './attempt/command';
import { defineAudit } from './audit/command';
import { defineBackup } from './backup/command';
import { defineBlockList } from './blocklist/command';
import { defineCase } from './case/command';
import { defineChannel } from './channel/command';
import { defineCompletion } from './completion/command';
import { COMPLETE } from './completion/scripts';
import { defineConsole } from './console/command';
import { examples } from './definition';
import { EXIT } from './exit';
import { defineDetector } from './detector/command';
import { defineEvent } from './event/command';
import { defineExplorer } from './explorer/command';
import { defineFeed } from './feed/command';
import { defineHunt } from './hunt/command';
import { defineNetwork } from './network/command';
import { defineSavedHunt } from './saved-hunt/command';
import { defineImport } from './import/command';
import { defineImports } from './imports/command';
import { defineJob } from './job/command';
import { defineIoc } from './ioc/command';
import { defineKnowledge } from './knowledge/command';
import { defineListener } from './listener/command';
import { defineLogin } from './login/command';
import { defineMaintenance } from './maintenance/command';
import { defineMemory } from './memory/command';
import { defineMessage } from './message/command';
import { defineModel } from './model/command';
import { defineOrg } from './org/command';
import { defineProfile } from './profile/command';
import { defineRecover } from './recover/command';
import { defineSample } from './sample/command';
import { defineSandbox } from './sandbox/command';
import { defineScan } from './scan/command';
import { defineRetention } from './retention/command';
import { defineSender } from './sender/command';
import { defineResponse } from './response/command';
import { defineServe } from './serve/command';
import { defineServer } from './server/command';
import { defineSession } from './session/command';
import { addFormatOptions, addWatchOptions } from './shared-options';
import { defineShip } from './ship/command';
import { defineSite } from './site/command';
import { defineSmoke } from './smoke/command';
import { defineRule } from './rule/command';
import { defineSource } from './source/command';
import { defineStatus } from './status/command';
import { defineStatusPage } from './status-page/command';
import { defineSuppression } from './suppression/command';
import { defineToken } from './token/command';
import { typoIn } from './typos';
import { defineUser } from './user/command';
import { defineWallet } from './wallet/command';
import { defineLeak, defineWatch } from './watch/command';
import { defineWarningList } from './warning-list/command';

// These load nothing but commander, which keeps `--help` quick; what they run loads on demand.
const COMMAND_GROUPS: Record<string, ((program: Command) => void)[]> = {
  'Start:': [defineServe, defineConsole, defineLogin, defineServer],
  'Daily work:': [
    defineStatus,
    defineAlert,
    defineCase,
    defineSuppression,
    defineResponse,
    defineDetector,
    defineModel,
    defineSite,
    defineMaintenance,
    defineImport,
    defineImports,
    defineShip,
    defineSender,
    defineHunt,
    defineEvent,
    defineSavedHunt,
    defineNetwork,
    defineSample,
    defineMemory,
    defineProfile,
    defineScan,
    defineIoc,
    defineKnowledge,
    defineRule,
    defineWatch,
    defineLeak,
    defineAddress,
    defineWallet,
  ],
  'Administration:': [
    defineSource,
    defineExplorer,
    defineSandbox,
    defineListener,
    defineRetention,
    defineChannel,
    defineBlockList,
    defineWarningList,
    defineStatusPage,
    defineOrg,
    defineUser,
    defineToken,
    defineSession,
    defineAttempt,
    defineAudit,
    defineJob,
    defineBackup,
    defineRecover,
    defineMessage,
  ],
  'Scripting:': [defineFeed, defineSmoke, defineApi, defineCompletion],
};

const EXIT_HELP = `
Exit status:
  0 done, 1 the answer is bad, 2 bad usage or input,
  3 server unreachable, 4 not signed in or not allowed`;

export function createProgram(): Command {
  const program = new Command('parapet')
    .description(description)
    .addOption(new Option('--server <server>', "a server's address or name").env('PARAPET_SERVER'))
    .addOption(new Option('--token <token>', 'an API token').env('PARAPET_TOKEN'))
    .addOption(new Option('--org <name>', "an organisation, or '*'").env('PARAPET_ORG'))
    .addOption(new Option('--ca <file>', "the server's private authority").env('PARAPET_CA'))
    .option('--ascii', 'draw with ASCII only (env: PARAPET_ASCII)')
    .option('-y, --yes', 'confirm without being asked')
    .version(version, '-V, --version', 'show the version')
    .helpOption('-h, --help', 'show help')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    // It repeats what was typed, which may be a file's name that a wildcard brought in.
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .exitOverride();
  addFormatOptions(program);
  for (const [heading, definitions] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const define of definitions) define(program);
  }
  addWatchOptions(program);
  return program
    .helpCommand('help [command...]', 'show help for a command')
    .addHelpText(
      'after',
      examples(
        'site add https://example.com',
        'import access.log bad-addresses.txt',
        "hunt 'source.ip:203.0.113.0/24' --since 24h",
      ),
    )
    .addHelpText('after', EXIT_HELP);
}

/** Sets the exit status and lets the process end by itself, so that output is never cut short. */
export async function runProgram(args: string[]): Promise<void> {
  const program = createProgram();
  if (args[0] === COMPLETE) {
    const { completionsFor } = await import('./completion/candidates');
    process.stdout.write(await completionsFor(program, args.slice(1)));
    return;
  }
  // commander's own `help` reads no further than the noun.
  const typed = args[0] === 'help' ? [...args.slice(1), '--help'] : args;
  try {
    // As commander's default command, the console would swallow typos and their suggestions.
    const { operands, unknown } = program.parseOptions(typed);
    const typo = typoIn(program, operands);
    if (typo) program.error(`error: ${typo}`);
    const hasCommand = operands.length + unknown.length > 0;
    await program.parseAsync(hasCommand ? typed : ['console', ...typed], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  }
}
