import { authentication, fromPeer, type Meaning } from './meaning';

// A client chooses its user name, so the address is always the last one on the line.
const ATTEMPT =
  /^(Accepted|Failed) (\S+) for (?:(?:invalid|illegal) user )?(.*) from (\S+) port (\d+)(?: ssh\d)?(?:: (\S+) (\S+).*)?$/;
// With keyboard-interactive, this is all that a wrong password for a real account leaves.
const PAM_REFUSAL =
  /^error: PAM: Authentication failure for (?!i(?:llegal|nvalid) user )(.*) from (\S+)$/;

/** These come beside the line that records an attempt, so they have no outcome of their own. */
const REMARKS: [action: string, pattern: RegExp][] = [
  [
    'invalid_user',
    /^I(?:nvalid|llegal) user (?<user>.*) from (?<peer>\S+)(?: port (?<port>\d+))?$/,
  ],
  ['user_not_allowed', /^User (?<user>\S+) from (?<peer>\S+) not allowed because/],
  [
    'too_many_attempts',
    /^error: maximum authentication attempts exceeded for (?:invalid user )?(?<user>.*) from (?<peer>\S+) port (?<port>\d+)/,
  ],
  [
    'disconnect',
    /^(?:Disconnected from|Disconnecting|Connection (?:closed|reset) by) (?:(?:authenticating |invalid )?user (?<user>.*) )?(?<peer>[\da-f.:]+) port (?<port>\d+)/,
  ],
  [
    'disconnect',
    /^(?:error: )?Received disconnect from (?<peer>[\da-f.:]+)(?: port (?<port>\d+))?:/,
  ],
  ['disconnect', /^Connection closed by (?<peer>[\da-f.:]+)(?: \[preauth\])?$/],
  [
    'connect',
    /^(?:Connection from|Unable to negotiate with|Did not receive identification string from|banner exchange: Connection from) (?<peer>[\da-f.:]+)(?: port (?<port>\d+))?/,
  ],
];

export const sshdMeaning: Meaning = (message) => {
  const [, verdict, method, user, peer, port, , key] = ATTEMPT.exec(message) ?? [];
  if (verdict !== undefined) {
    // Every client first tries `none`, to learn which methods there are.
    const isProbe = verdict === 'Failed' && method === 'none';
    const attempt = isProbe
      ? authentication('connect', user)
      : authentication('login', user, verdict === 'Accepted');
    // A literal that begins with a spread is several times slower, and these lines come in floods.
    return Object.assign(attempt, fromPeer(peer, port), { 'ssh.method': method, 'ssh.key': key });
  }
  const [, refused, from] = PAM_REFUSAL.exec(message) ?? [];
  if (from !== undefined)
    return Object.assign(authentication('login', refused, false), fromPeer(from));

  for (const [action, pattern] of REMARKS) {
    const found = pattern.exec(message)?.groups;
    if (found)
      return Object.assign(authentication(action, found.user), fromPeer(found.peer, found.port));
  }
  return undefined;
};
