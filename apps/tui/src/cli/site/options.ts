import { Option, type Command } from 'commander';
import { commaSeparated, parseNumber, repeated, type FieldNames } from '../definition';

/** The options that give each setting, where their names differ. */
export const SETTING_FLAGS = {
  type: ['push', 'url'],
  tags: 'tag',
  monitoringEnabled: 'enabled',
  sslMonitoring: 'ssl',
  securityScanning: 'security',
  alertsEnabled: 'alerts',
  uptimeThreshold: 'threshold',
  checkInterval: 'interval',
  failuresBeforeAlert: 'failures',
  pushToken: ['pushToken', 'pushTokenFile'],
  headers: ['header', 'headerFile'],
  body: ['body', 'bodyFile'],
  authMethod: ['user', 'bearer', 'bearerFile', 'password', 'passwordFile', 'auth'],
  authUser: 'user',
  authSecret: ['password', 'passwordFile', 'bearer', 'bearerFile'],
  acceptedStatuses: 'status',
  maxRedirects: 'redirects',
  jsonConditions: 'jsonCondition',
  caCertificate: 'caFile',
  dnsRecordType: 'record',
  dnsExpected: 'expect',
} as const satisfies FieldNames;

const BASIC = ['user', 'password', 'passwordFile'];

/** An option, and its twin that keeps the value out of the process list and the shell's history. */
function orFromFile(command: Command, option: Option, conflicts: string[] = []): void {
  const twin = new Option(
    `${option.long}-file <file>`,
    'the same from a file; - is standard input',
  );
  command.addOption(option.conflicts(conflicts));
  command.addOption(twin.conflicts([option.attributeName(), ...conflicts]));
}

/** Both spellings, so that a switch that is not given stays as it is. */
function onOrOff(command: Command, name: string, on: string, off: string): void {
  command.option(`--${name}`, on).option(`--no-${name}`, off);
}

/** How a target is asked and judged: shared by `add`, `edit` and `probe`. */
export function checkOptions(command: Command): Command {
  command
    .optionsGroup('Any check:')
    .option('--timeout <seconds>', 'give up after this long (at first: 10)', parseNumber)
    .option('--latency-limit <ms>', 'a slower answer fails', parseNumber)
    .option('--ip-family <family>', 'any, ipv4 or ipv6')
    .optionsGroup('HTTP request:')
    .option('--method <method>', 'such as HEAD or POST', (method) => method.toUpperCase())
    .option('-H, --header <header>', "'Name: value'; repeatable; 'Name:' removes it", repeated)
    .option('--header-file <file>', 'headers, one on each line; - is standard input');
  orFromFile(command, new Option('--body <text>', 'what to send'));
  command.option('--user <name>', 'for basic authentication');
  orFromFile(command, new Option('--password <password>', 'for basic authentication'));
  orFromFile(command, new Option('--bearer <token>', 'a bearer token'), BASIC);
  command
    .option('--redirects <count>', 'follow at most this many (at first: 10)', parseNumber)
    .optionsGroup('HTTP answer:')
    .option(
      '--status <statuses>',
      'accepted, such as 200,301-308 (at first: 200-399)',
      commaSeparated,
    )
    .option('--keyword <text>', 'must be in the page')
    .option('--absent-keyword <text>', 'must not be in the page')
    .option('--json-condition <condition>', "such as '$.status == ok'; repeatable", repeated)
    .option('--ca-file <file>', 'the only authority to trust for this host, in PEM');
  onOrOff(command, 'verify-tls', 'refuse a faulty certificate (at first: on)', 'accept any');
  onOrOff(command, 'ssl', 'check the certificate (at first: on)', 'do not');
  onOrOff(command, 'security', 'grade the headers and the page (at first: on)', 'do not');
  return command
    .optionsGroup('DNS:')
    .option('--record <type>', 'such as MX or TXT (at first: A)', (type) => type.toUpperCase())
    .option('--dns-server <host>', "ask this one, not the system's")
    .option('--expect <record>', 'must be among the records');
}

export function monitorOptions(command: Command): Command {
  command
    .optionsGroup('Monitor:')
    .option('--name <name>', 'what to call it (at first: its host)')
    .option('--description <text>', 'a note on it')
    .option('--tag <tag>', 'repeatable', repeated)
    .option('--interval <seconds>', 'between checks, 60 or more (at first: 300)', parseNumber)
    .option('--retry-interval <seconds>', 'after a failure (at first: 20)', parseNumber)
    .option('--failures <count>', 'in a row before it is down (at first: 3)', parseNumber)
    .option('--threshold <percent>', 'the uptime to keep, 90 to 100 (at first: 99)', parseNumber);
  onOrOff(command, 'enabled', 'check it (at first: on)', 'pause it');
  onOrOff(command, 'alerts', 'open alerts (at first: on)', 'do not');
  onOrOff(command, 'reference', 'while it is unreachable too, others count as unknown', 'do not');
  command.option('--push', 'no URL: a job calls Parapet, at an address that is printed once');
  orFromFile(command, new Option('--push-token <token>', 'keep the token that a job already has'));
  return checkOptions(command);
}

export function clearingOptions(command: Command): Command {
  return command
    .optionsGroup("Removing (text is removed by ''):")
    .option('--no-tag', 'every tag')
    .option('--no-latency-limit', 'the latency limit')
    .option('--no-header', 'every header')
    .addOption(
      new Option('--no-auth', 'authentication')
        .default(undefined)
        .conflicts([...BASIC, 'bearer', 'bearerFile']),
    )
    .option('--no-json-condition', 'every JSON condition')
    .option('--no-ca-file', 'its own authority');
}
