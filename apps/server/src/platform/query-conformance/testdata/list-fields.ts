import type { Corpus } from './corpus';

/** What only lists have: ordered choices, booleans, fractions, and addresses that may be none. */
export const listFields: Corpus = {
  fields: {
    id: 'keyword',
    severity: ['low', 'medium', 'high', 'critical'],
    enabled: 'boolean',
    uptime: 'number',
    address: 'ip',
  },
  records: [
    { id: 'k404x', severity: 'low', enabled: true, uptime: 99.9, address: 'local' },
    { id: 'm2', severity: 'medium', enabled: false, uptime: 100, address: '::ffff:192.0.2.1' },
    { id: 'm3', severity: 'critical', uptime: -0.5, address: '192.0.2.300' },
    { id: 'm4', address: '::192.0.2.1' },
  ],
  cases: [
    ['severity:CRITICAL', 'c'],
    ['severity >= medium', 'bc'],
    ['severity < high', 'ab'],
    ['severity > critical', ''],
    ['not severity > critical', 'abcd'],
    ['not severity:low', 'bcd'],
    ['severity:*i*', 'bc'],
    ['crit', 'c'],
    ['enabled:TRUE', 'a'],
    ['enabled:false', 'b'],
    ['not enabled:true', 'bcd'],
    ['true', ''],
    ['uptime:99.9', 'a'],
    ['uptime < 1e2', 'ac'],
    ['uptime:*00', 'b'],
    ['address:192.0.2.0/24', 'b'],
    ['address:::/96', 'd'],
    ['not address:::/0', 'ac'],
    ['404', ''],
    ['K404X', 'a'],
    ['other:x', ''],
  ],
};
