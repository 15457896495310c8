import type { Role } from '@parapet/core';
import {
  Activity,
  Bitcoin,
  BrainCircuit,
  BriefcaseBusiness,
  Bug,
  Cable,
  Crosshair,
  FileSearch,
  Globe,
  Inbox,
  LayoutDashboard,
  MemoryStick,
  Network,
  Radar,
  Rss,
  ScrollText,
  Settings,
  ShieldAlert,
  Siren,
  UserLock,
  UserRound,
  Users,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';

/** By task, daily work first. */
export const GROUPS = ['Monitor', 'Investigate', 'Manage'] as const;

export interface PublicRoute {
  path: string;
  load: () => Promise<{ default: ComponentType }>;
}

export interface ConsoleRoute extends PublicRoute {
  title: string;
  icon: LucideIcon;
  group: (typeof GROUPS)[number];
  /** What this page adds to the banner while the live connection is down. */
  offline?: string;
  /** The least role that is offered the page. */
  role?: Role;
  /** It shows what belongs to the operator's organisation alone. */
  operatorOnly?: true;
}

/** Every page behind the sign-in. The router, the sidebar, the palette and the tests read this. */
export const CONSOLE_ROUTES: readonly ConsoleRoute[] = [
  {
    path: '/dashboard',
    title: 'Dashboard',
    icon: LayoutDashboard,
    group: 'Monitor',
    load: () => import('../pages/dashboard'),
  },
  {
    path: '/website-monitoring',
    title: 'Website Monitoring',
    icon: Globe,
    group: 'Monitor',
    offline: 'Monitoring system offline. Website checks may be delayed.',
    load: () => import('../pages/website-monitoring'),
  },
  {
    path: '/threats',
    title: 'Threat Detection',
    icon: ShieldAlert,
    group: 'Investigate',
    load: () => import('../pages/threats'),
  },
  {
    path: '/ai-threat-detection',
    title: 'AI Threat Detection',
    icon: BrainCircuit,
    group: 'Investigate',
    offline: 'AI threat detection models offline. Real-time analysis unavailable.',
    load: () => import('../pages/ai-threat-detection'),
  },
  {
    path: '/cases',
    title: 'Cases',
    icon: BriefcaseBusiness,
    group: 'Investigate',
    load: () => import('../pages/cases'),
  },
  {
    path: '/threat-hunting',
    title: 'Threat Hunting',
    icon: Crosshair,
    group: 'Investigate',
    load: () => import('../pages/threat-hunting'),
  },
  {
    path: '/network-forensics',
    title: 'Network Forensics',
    icon: Network,
    group: 'Investigate',
    load: () => import('../pages/network-forensics'),
  },
  {
    path: '/malware-analysis',
    title: 'Malware Analysis',
    icon: Bug,
    group: 'Investigate',
    load: () => import('../pages/malware-analysis'),
  },
  {
    path: '/memory-forensics',
    title: 'Memory Forensics',
    icon: MemoryStick,
    group: 'Investigate',
    load: () => import('../pages/memory-forensics'),
  },
  {
    path: '/cryptocurrency-tracking',
    title: 'Crypto Tracking',
    icon: Bitcoin,
    group: 'Investigate',
    load: () => import('../pages/cryptocurrency-tracking'),
  },
  {
    path: '/rules',
    title: 'Rules',
    icon: FileSearch,
    group: 'Investigate',
    load: () => import('../pages/rules'),
  },
  {
    path: '/advanced-threat-intelligence',
    title: 'Advanced Threat Intel',
    icon: Radar,
    group: 'Investigate',
    load: () => import('../pages/advanced-threat-intelligence'),
  },
  {
    path: '/intelligence',
    title: 'Intelligence Hub',
    icon: Users,
    group: 'Investigate',
    load: () => import('../pages/intelligence'),
  },
  {
    path: '/cyber-terrorism',
    title: 'Cyber Terrorism',
    icon: Siren,
    group: 'Investigate',
    load: () => import('../pages/cyber-terrorism'),
  },
  {
    path: '/connect',
    title: 'Connect Logs',
    icon: Cable,
    group: 'Manage',
    load: () => import('../pages/connect'),
  },
  {
    path: '/sources',
    title: 'Sources',
    icon: Rss,
    group: 'Manage',
    load: () => import('../pages/sources'),
  },
  {
    path: '/access-control',
    title: 'Access Control',
    icon: UserLock,
    group: 'Manage',
    role: 'admin',
    offline: 'Access control monitoring offline. User activity tracking may be limited.',
    load: () => import('../pages/access-control'),
  },
  {
    path: '/audit',
    title: 'Audit Trail',
    icon: ScrollText,
    group: 'Manage',
    role: 'admin',
    load: () => import('../pages/audit'),
  },
  {
    path: '/inbox',
    title: 'Inbox',
    icon: Inbox,
    group: 'Manage',
    operatorOnly: true,
    load: () => import('../pages/inbox'),
  },
  {
    path: '/test',
    title: 'System Test',
    icon: Activity,
    group: 'Manage',
    load: () => import('../pages/system-test'),
  },
  {
    path: '/account',
    title: 'Your Account',
    icon: UserRound,
    group: 'Manage',
    load: () => import('../pages/account'),
  },
  {
    path: '/settings',
    title: 'Settings',
    icon: Settings,
    group: 'Manage',
    load: () => import('../pages/settings'),
  },
];

/** Pages behind the sign-in about one thing, which a link leads to and the sidebar does not. */
export const DETAIL_ROUTES: readonly PublicRoute[] = [
  { path: '/cases/:id', load: () => import('../pages/case') },
  { path: '/cases/:id/report', load: () => import('../pages/case-report') },
  { path: '/hosts/:name', load: () => import('../pages/host') },
  { path: '/users/:name', load: () => import('../pages/user') },
];

export const PUBLIC_ROUTES: readonly PublicRoute[] = [
  { path: '/', load: () => import('../pages/landing') },
  { path: '/polipus-login', load: () => import('../pages/polipus-login') },
  { path: '/approve', load: () => import('../pages/approve') },
  { path: '/login', load: () => import('../pages/login') },
  { path: '/single-sign-on', load: () => import('../pages/single-sign-on') },
  { path: '/setup', load: () => import('../pages/setup') },
  { path: '/invite', load: () => import('../pages/invite') },
  { path: '/home', load: () => import('../pages/home') },
  { path: '/contact', load: () => import('../pages/contact') },
  { path: '/support', load: () => import('../pages/support') },
  { path: '/privacy-policy', load: () => import('../pages/privacy-policy') },
  { path: '/terms-of-service', load: () => import('../pages/terms-of-service') },
  { path: '/manual', load: () => import('../pages/manual') },
  { path: '/manual/:topic', load: () => import('../pages/manual') },
  { path: '*', load: () => import('../pages/not-found') },
];
