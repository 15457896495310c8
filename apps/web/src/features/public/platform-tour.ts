import {
  Ban,
  Bitcoin,
  Building2,
  Crosshair,
  Eye,
  Fingerprint,
  Globe,
  History,
  KeyRound,
  Radar,
  Rss,
  ScrollText,
  ShieldAlert,
  SquareTerminal,
  Upload,
  Waypoints,
  type LucideIcon,
} from 'lucide-react';

export interface Feature {
  title: string;
  text: string;
  icon: LucideIcon;
  to: string;
  tags?: string[];
}

export const CORE_SYSTEMS: Feature[] = [
  {
    title: 'Threat Detection',
    text: 'One queue for every finding. Each alert carries its evidence and says what to do next.',
    icon: ShieldAlert,
    to: '/threats',
  },
  {
    title: 'Threat Hunting',
    text: 'Search every stored event with one query language, and pivot on any field.',
    icon: Crosshair,
    to: '/threat-hunting',
  },
  {
    title: 'Website Monitoring',
    text: 'Availability, certificates and security headers, checked on a schedule.',
    icon: Globe,
    to: '/website-monitoring',
  },
  {
    title: 'Access Control',
    text: 'Who is signed in, who tried to be, and how risky each session looks.',
    icon: KeyRound,
    to: '/access-control',
  },
];

export const CAPABILITIES: Feature[] = [
  {
    title: 'Passkey sign-in',
    text: 'Scan a code and approve on your phone. No biometric data leaves it.',
    icon: Fingerprint,
    to: '/polipus-login',
    tags: ['WebAuthn', 'QR code'],
  },
  {
    title: 'Log import',
    text: 'Drop a file anywhere. The same log again adds only what is new.',
    icon: Upload,
    to: '/threat-hunting?tab=imports',
    tags: ['Format detection', 'gzip'],
  },
  {
    title: 'Retroactive matching',
    text: 'A new indicator is matched against everything already stored.',
    icon: History,
    to: '/advanced-threat-intelligence?tab=iocs',
    tags: ['Addresses', 'Domains', 'Hashes'],
  },
  {
    title: 'Intelligence sources',
    text: 'Feeds are fetched on a schedule. One that fails says so, and removes nothing.',
    icon: Rss,
    to: '/sources',
    tags: ['TAXII', 'MISP', 'Any URL'],
  },
  {
    title: 'Actors and campaigns',
    text: 'Who attacks, and how. Every attribution names its source.',
    icon: Waypoints,
    to: '/intelligence',
    tags: ['ATT&CK', 'Galaxies'],
  },
  {
    title: 'Leak watch',
    text: 'An alert when a leak or breach notice names your company or domain.',
    icon: Eye,
    to: '/advanced-threat-intelligence?tab=dark-web',
    tags: ['Leak claims', 'Breaches'],
  },
  {
    title: 'Block lists',
    text: 'Your indicators at an address that a firewall can poll, or as an export.',
    icon: Ban,
    to: '/manual/sharing-indicators',
    tags: ['STIX', 'MISP', 'CSV'],
  },
  {
    title: 'Real-time feed',
    text: 'Alerts, imports and outages appear as they happen.',
    icon: Radar,
    to: '/threat-hunting?tab=feed',
    tags: ['Live', 'Per organisation'],
  },
  {
    title: 'Wallet screening',
    text: 'Validate a cryptocurrency address, screen it, and follow its funds.',
    icon: Bitcoin,
    to: '/cryptocurrency-tracking',
    tags: ['Bitcoin', 'Ethereum', 'Monero'],
  },
  {
    title: 'Many clients, one queue',
    text: 'Each client sees its own data. Your staff triage across them all.',
    icon: Building2,
    to: '/manual/operating',
    tags: ['Roles', 'Clearances'],
  },
  {
    title: 'Verifiable audit trail',
    text: 'Every change is chained to the last, so an altered record shows.',
    icon: ScrollText,
    to: '/audit',
    tags: ['Hash chain', 'CSV export'],
  },
  {
    title: 'Terminal console',
    text: 'The same alerts on a jump host, and a CLI for your scripts.',
    icon: SquareTerminal,
    to: '/manual/terminal',
    tags: ['SSH', 'JSON output'],
  },
];

export const INTEGRATIONS = [
  { name: 'nginx', text: 'Access logs', to: '/manual/importing' },
  { name: 'Apache', text: 'Access logs', to: '/manual/importing' },
  { name: 'JSON Lines', text: 'Any structured log', to: '/manual/importing' },
  { name: 'STIX and TAXII', text: 'Intelligence files and feeds', to: '/manual/sources' },
  { name: 'MISP', text: 'Events, galaxies and feeds', to: '/manual/intelligence-files' },
  { name: 'MITRE ATT&CK', text: 'Groups and techniques', to: '/manual/actors' },
  { name: 'Uptime Kuma', text: 'Bring your monitors', to: '/manual/sites-as-code' },
  { name: 'Webhooks', text: 'Signed notifications', to: '/manual/notifications' },
  { name: 'Prometheus', text: 'Metrics', to: '/manual/metrics' },
  { name: 'OpenID Connect', text: 'Single sign-on', to: '/manual/single-sign-on' },
  { name: 'PostgreSQL', text: 'In place of SQLite', to: '/manual/operating' },
  { name: 'OpenAPI', text: 'The whole API', to: '/manual/api' },
];
