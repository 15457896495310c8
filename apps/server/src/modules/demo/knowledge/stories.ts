import { VILLAINS } from '../logs/cast';

/** Ids and names are ATT&CK's, so that rules which cite them count. */
export const TECHNIQUES = {
  T1566: ['Phishing', 'initial-access'],
  T1078: ['Valid Accounts', 'initial-access'],
  T1204: ['User Execution', 'execution'],
  T1110: ['Brute Force', 'credential-access'],
  T1071: ['Application Layer Protocol', 'command-and-control'],
  T1567: ['Exfiltration Over Web Service', 'exfiltration'],
  T1486: ['Data Encrypted for Impact', 'impact'],
  T1498: ['Network Denial of Service', 'impact'],
} as const;

export interface Story {
  group: string;
  aliases: string[];
  description: string;
  /** ISO 3166 leaves these codes to private use, so no real country is accused. */
  country: `X${'M' | 'N' | 'P'}`;
  sectors: string[];
  confidence: number;
  campaign: { name: string; description: string; daysAgo: [first: number, last: number] };
  software?: { name: string; malware_types: string[]; description: string };
  techniques: (keyof typeof TECHNIQUES)[];
  report: { title: string; text: string };
  /** By the STIX path of their type. */
  indicators: Record<string, string[]>;
}

export const STORIES: Story[] = [
  {
    group: 'Paper Tiger',
    aliases: ['Origami Crew', 'Nightjar'],
    description:
      'A fictional crew that buys its way into retailers. It copies their files, deploys ransomware and demands payment for silence.',
    country: 'XM',
    sectors: ['retail', 'transportation'],
    confidence: 85,
    campaign: {
      name: 'Operation Papercut',
      description: 'A fictional run of break-ins at online shops.',
      daysAgo: [70, 1],
    },
    software: {
      name: 'FoldLock',
      malware_types: ['ransomware'],
      description: 'A fictional program that encrypts file shares.',
    },
    techniques: ['T1204', 'T1071', 'T1567', 'T1486'],
    report: {
      title: 'Paper Tiger turns its ransomware on online shops',
      text: 'A fictional report. Files leave for the leak site about a day before anything is encrypted, so a large upload is the last warning.',
    },
    indicators: {
      'ipv4-addr:value': [VILLAINS.ransomServer],
      'domain-name:value': [VILLAINS.leakSite],
    },
  },
  {
    group: 'Tin Magpie',
    aliases: ['Converter Gang'],
    description: 'A fictional broker that plants a foothold in office computers and sells it on.',
    country: 'XM',
    sectors: ['retail', 'technology'],
    confidence: 70,
    campaign: {
      name: 'Free Converter',
      description: 'A fictional campaign that advertises a PDF tool with a loader inside.',
      daysAgo: [120, 1],
    },
    software: {
      name: 'PagePress',
      malware_types: ['downloader'],
      description: 'A fictional loader that calls home on a timer.',
    },
    techniques: ['T1204', 'T1071'],
    report: {
      title: 'The malware inside a free PDF converter',
      text: 'A fictional report. Look for a download from the converter site, and then for regular calls to one address.',
    },
    indicators: {
      'ipv4-addr:value': [VILLAINS.commandServer],
      'domain-name:value': [VILLAINS.dropperSite],
      "file:hashes.'SHA-256'": [VILLAINS.dropperHash],
    },
  },
  {
    group: 'Velvet Moth',
    aliases: ['Nightjar'],
    description: 'A fictional group that imitates payroll portals and tries what it harvests.',
    country: 'XN',
    sectors: ['retail', 'financial-services'],
    confidence: 75,
    campaign: {
      name: 'Payday Lure',
      description: 'Fictional letters about a late salary or a missed parcel.',
      daysAgo: [30, 2],
    },
    techniques: ['T1566', 'T1110', 'T1078'],
    report: {
      title: 'Payroll phishing by Velvet Moth',
      text: 'A fictional report. Passwords typed into the false portal are tried on the real one within the hour.',
    },
    indicators: {
      'ipv4-addr:value': [VILLAINS.credentialStuffer],
      'domain-name:value': [VILLAINS.phishingSite, VILLAINS.parcelScam],
    },
  },
  {
    group: 'Static Tide',
    aliases: [],
    description: 'A fictional collective that boasts of denial-of-service attacks on shops.',
    country: 'XP',
    sectors: ['retail', 'government'],
    confidence: 55,
    campaign: {
      name: 'Closed for Business',
      description: 'Fictional floods that were timed to a seasonal sale.',
      daysAgo: [500, 420],
    },
    techniques: ['T1498'],
    report: {
      title: 'Where the DDoS traffic of Static Tide comes from',
      text: 'A fictional report. Nearly all of it comes from one small network, which can be blocked whole.',
    },
    indicators: { 'ipv4-addr:value': [VILLAINS.floodNetwork] },
  },
];
