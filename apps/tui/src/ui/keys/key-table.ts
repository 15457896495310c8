export type KeyGroup = 'Console' | 'Move' | 'Screen' | 'Row';

export interface Key {
  /** Characters, or names such as `pageDown` and `ctrl+d`. */
  keys: readonly [string, ...string[]];
  label: string;
  group: KeyGroup;
  inFooter?: boolean;
  /** The footer's words, where the label is too long for it. */
  hint?: string;
  /** How the help writes the keys, where listing them would not do. */
  written?: string;
}

export interface Binding extends Key {
  /** Where it returns a promise, the keys after it wait for that, as for a dialog that must load. */
  run: (key: string) => unknown;
}

/** Every key of the console, but for the row actions, which each list's view names. */
export const KEYS = {
  jump: {
    keys: [':'],
    label: 'Go to: view, org, server',
    hint: 'Go to',
    group: 'Console',
    inFooter: true,
  },
  section: {
    keys: ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'],
    written: '1 2 3 … 0',
    label: 'Go to a section',
    group: 'Console',
  },
  nextSection: { keys: ['tab'], label: 'Next section', group: 'Console' },
  previousSection: { keys: ['shift+tab'], label: 'Previous section', group: 'Console' },
  nextView: { keys: ['right', ']'], label: 'Next view', group: 'Console' },
  previousView: { keys: ['left', '['], label: 'Previous view', group: 'Console' },
  web: { keys: ['O'], label: 'Open in the browser', group: 'Screen' },
  refresh: { keys: ['r'], label: 'Load again', group: 'Console' },
  import: { keys: ['I'], label: 'Import a file', group: 'Console' },
  help: { keys: ['?'], label: 'Keys', group: 'Console', inFooter: true },
  quit: { keys: ['q'], label: 'Quit', group: 'Console', inFooter: true },

  up: { keys: ['up', 'k'], label: 'Up', group: 'Move' },
  down: { keys: ['down', 'j'], label: 'Down', group: 'Move' },
  pageUp: { keys: ['pageUp', 'ctrl+b'], label: 'Page up', group: 'Move' },
  pageDown: { keys: ['pageDown', 'ctrl+f'], label: 'Page down', group: 'Move' },
  first: { keys: ['home', 'g'], label: 'To the top', group: 'Move' },
  last: { keys: ['end', 'G'], label: 'To the last loaded', group: 'Move' },

  open: { keys: ['enter'], label: 'Details', group: 'Screen', inFooter: true },
  back: { keys: ['escape'], label: 'Back', group: 'Screen', inFooter: true },
  filter: { keys: ['/'], label: 'Filter', group: 'Screen', inFooter: true },
  clearFilter: { keys: ['escape'], label: 'Clear filter', group: 'Screen', inFooter: true },
  status: { keys: ['v'], label: 'Show by status', hint: 'Status', group: 'Screen', inFooter: true },
  mine: { keys: ['M'], label: 'Only mine, or all', group: 'Screen' },
  group: { keys: ['='], label: 'Group', group: 'Screen' },
  trends: { keys: ['T'], label: 'Trends', group: 'Screen' },
  markAlert: { keys: [' ', 'x'], label: 'Mark', group: 'Row', inFooter: true },
  markAll: { keys: ['*'], label: 'Mark all that match', group: 'Screen' },
  addResponse: { keys: ['a'], label: 'Add a response', group: 'Row', inFooter: true },
  automatic: { keys: ['o'], label: 'Turn on or off', group: 'Screen', inFooter: true },
  countries: { keys: ['C'], label: 'Alerts by country', group: 'Screen' },
  forecast: { keys: ['p'], label: 'Forecast', group: 'Screen' },
  allNotices: {
    keys: ['a'],
    label: 'All notices, or findings',
    hint: 'All',
    group: 'Screen',
    inFooter: true,
  },
  sort: { keys: ['S'], label: 'Sort', group: 'Screen' },
  copy: { keys: ['y'], label: 'Copy a value', group: 'Row' },
  add: { keys: ['a'], label: 'Add', group: 'Screen', inFooter: true },
  extend: { keys: ['e'], label: 'Extend', group: 'Row', inFooter: true },
  edit: { keys: ['e'], label: 'Edit', group: 'Row', inFooter: true },
  mark: { keys: [' '], label: 'Mark', group: 'Row' },
  unmark: { keys: ['escape'], label: 'Unmark all', group: 'Screen', inFooter: true },
  bulk: {
    keys: ['b'],
    label: 'Act on the marked, or all',
    hint: 'Bulk',
    group: 'Screen',
    inFooter: true,
  },
  tags: { keys: ['t'], label: 'Filter by tag', group: 'Screen' },
  window: {
    keys: ['w'],
    label: 'Next time window',
    hint: 'Window',
    group: 'Screen',
    inFooter: true,
  },
  pauseFeed: { keys: ['p'], label: 'Pause', group: 'Screen', inFooter: true },
  resumeFeed: { keys: ['p'], label: 'Resume', group: 'Screen', inFooter: true },
  lookUp: { keys: ['l'], label: 'Look up', group: 'Screen', inFooter: true },
  sighted: {
    keys: ['o'],
    label: 'Only those in our logs, or all',
    hint: 'In logs',
    group: 'Screen',
    inFooter: true,
  },
  note: { keys: ['n'], label: 'Add a note', hint: 'Note', group: 'Row', inFooter: true },
  longNote: { keys: ['N'], label: 'Write a note in your editor', group: 'Row' },
  tasks: { keys: ['t'], label: 'Tasks', group: 'Row', inFooter: true },
  closeCase: { keys: ['c'], label: 'Close', group: 'Row', inFooter: true },
  backtest: { keys: ['t'], label: 'Backtest', group: 'Row', inFooter: true },
  pivot: { keys: ['P'], label: 'Pivot on a value', hint: 'Pivot', group: 'Row', inFooter: true },
  rowEvents: { keys: ['enter'], label: 'Its events', group: 'Row', inFooter: true },
  follow: { keys: ['f'], label: 'Live tail', hint: 'Tail', group: 'Screen', inFooter: true },
  saveHunt: { keys: ['a'], label: 'Save the hunt', hint: 'Save', group: 'Screen', inFooter: true },
  showStream: { keys: ['t'], label: 'Stream', group: 'Row', inFooter: true },
  toggleHex: { keys: ['x'], label: 'Text or hex', group: 'Row', inFooter: true },
  runHunt: { keys: ['h'], label: 'Hunt', group: 'Row', inFooter: true },
  surroundings: { keys: ['c'], label: 'Surrounding events', group: 'Screen', inFooter: true },
  sameHost: { keys: ['h'], label: 'Same host, or same log', group: 'Screen', inFooter: true },
  analyze: {
    keys: ['a'],
    label: 'Analyze an address',
    hint: 'Analyze',
    group: 'Screen',
    inFooter: true,
  },
  transactions: { keys: ['t'], label: 'Transactions', group: 'Row', inFooter: true },
  followFunds: { keys: ['f'], label: 'Follow funds', hint: 'Follow', group: 'Row', inFooter: true },
  label: { keys: ['l'], label: 'Label', group: 'Row' },
  showAlert: { keys: ['enter'], label: 'Its alert', group: 'Row', inFooter: true },
  heldFiles: {
    keys: ['f'],
    label: 'Files that it holds',
    hint: 'Files',
    group: 'Row',
    inFooter: true,
  },
  strings: { keys: ['t'], label: 'Strings', group: 'Row', inFooter: true },
  hex: { keys: ['h'], label: 'Hex', group: 'Row', inFooter: true },
  nextMatch: { keys: ['n'], label: 'Next match', group: 'Screen', inFooter: true },
  detonate: {
    keys: ['b'],
    label: 'Run in a sandbox',
    hint: 'Sandbox',
    group: 'Row',
    inFooter: true,
  },
  renewPush: { keys: ['n'], label: 'New push address', group: 'Row' },
  passphrase: { keys: ['p'], label: 'Use the passphrase', group: 'Screen', inFooter: true },
  newCode: { keys: ['r'], label: 'New code', group: 'Screen', inFooter: true },

  accept: { keys: ['enter'], label: 'Accept', group: 'Screen', inFooter: true },
  save: { keys: ['enter'], label: 'Save', group: 'Screen', inFooter: true },
  nextField: { keys: ['down', 'tab'], label: 'Next', group: 'Screen', inFooter: true },
  previousField: { keys: ['up', 'shift+tab'], label: 'Previous', group: 'Screen', inFooter: true },
  change: { keys: [' ', 'right', 'left'], label: 'Change', group: 'Screen', inFooter: true },
  cancel: { keys: ['escape'], label: 'Cancel', group: 'Screen', inFooter: true },
  erase: { keys: ['backspace'], label: 'Erase', group: 'Screen' },
  eraseNext: { keys: ['delete', 'ctrl+d'], label: 'Erase the next', group: 'Screen' },
  eraseWord: { keys: ['ctrl+w', 'alt+backspace'], label: 'Erase a word', group: 'Screen' },
  eraseNextWord: { keys: ['alt+d', 'ctrl+delete'], label: 'Erase the next word', group: 'Screen' },
  eraseToStart: { keys: ['ctrl+u'], label: 'Erase to the start', group: 'Screen' },
  eraseToEnd: { keys: ['ctrl+k'], label: 'Erase to the end', group: 'Screen' },
  cursorLeft: { keys: ['left', 'ctrl+b'], label: 'Left', group: 'Move' },
  cursorRight: { keys: ['right', 'ctrl+f'], label: 'Right', group: 'Move' },
  wordLeft: { keys: ['ctrl+left', 'alt+left', 'alt+b'], label: 'A word left', group: 'Move' },
  wordRight: { keys: ['ctrl+right', 'alt+right', 'alt+f'], label: 'A word right', group: 'Move' },
  lineStart: { keys: ['home', 'ctrl+a'], label: 'To the start', group: 'Move' },
  lineEnd: { keys: ['end', 'ctrl+e'], label: 'To the end', group: 'Move' },
  complete: { keys: ['tab', 'shift+tab'], label: 'Complete', group: 'Screen', inFooter: true },
  earlier: { keys: ['up', 'ctrl+p'], label: 'History', group: 'Screen', inFooter: true },
  later: { keys: ['down', 'ctrl+n'], label: 'Later in the history', group: 'Screen' },
  editor: { keys: ['ctrl+o'], label: 'Editor', group: 'Screen', inFooter: true },
} as const satisfies Record<string, Key>;

export function bind(name: keyof typeof KEYS, run: Binding['run']): Binding {
  return { ...KEYS[name], run };
}

const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageUp: 'PgUp',
  pageDown: 'PgDn',
  home: 'Home',
  end: 'End',
  enter: 'Enter',
  escape: 'Esc',
  tab: 'Tab',
  'shift+tab': 'Shift-Tab',
};

export function keyName(key: string): string {
  return KEY_NAMES[key] ?? (key.startsWith('ctrl+') ? `^${key.slice(-1).toUpperCase()}` : key);
}

export const keyNames = (key: Key): string => key.written ?? key.keys.map(keyName).join(' ');
