import { Injectable } from '@nestjs/common';
import type { SiteTexts } from '@parapet/core';
import type { Scope } from '../../../platform/database/scope';
import { MessagesService, type Letter } from '../../messages/messages.service';
import { SiteTextsService } from '../../site-texts/site-texts.service';
import type { DemoPart } from '../demo-part';

const TEXTS: SiteTexts = {
  operatorName: 'Example Security Ltd',
  postalAddress: '1 Imaginary Lane\nLondon (a fictional address)',
  highlights: [
    { title: 'Real-Time Detection', text: '100+ threats per minute' },
    { title: 'Global Coverage', text: 'Operations on 5 continents' },
    { title: 'AI Defense', text: 'Behavioural analytics' },
    { title: 'Always On', text: '99.98% uptime' },
  ],
  stats: [
    { value: '8,923+', label: 'Protected Clients' },
    { value: '$18.4M', label: 'Active Contracts' },
    { value: '9', label: 'Tier-1 Partners' },
  ],
  badges: ['ISO 27001', 'SOC 2 Type II', 'GDPR'],
  generalEmail: 'hello@example.com',
  supportEmail: 'support@example.com',
  emergencyEmail: 'emergency@example.com',
  responseTime: '24 hours',
  emergencyResponseTime: '15 minutes',
  emergencyHours: '24/7/365',
  chatHours: 'Mon-Fri 6am-10pm PST',
  phoneHours: 'Mon-Fri 8am-8pm PST',
  enterpriseHours: '24/7',
  enterpriseBenefits: [
    'Dedicated account manager',
    'Priority incident response',
    'Custom SLA agreements',
    'On-site support',
  ],
  chatLink: 'https://example.com/chat',
  forumLink: 'https://example.com/forum',
  upgradeLink: 'mailto:sales@example.com',
};

const LETTERS: Letter[] = [
  {
    kind: 'sales',
    name: 'Sample Prospect',
    email: 'prospect@example.org',
    company: 'Example Logistics',
    message:
      'We run twelve websites and two offices.\nCould you watch them for us from next quarter?',
  },
  {
    kind: 'support',
    name: 'Sample Customer',
    email: 'customer@example.net',
    subject: 'New phone, no passkey',
    message:
      'I have replaced my phone and can no longer approve a sign-in. Could you reset my account?',
  },
];

/** The public pages' claims, and something for the inbox. Once only, so that edits last. */
@Injectable()
export class DemoSite implements DemoPart {
  constructor(
    private readonly site: SiteTextsService,
    private readonly messages: MessagesService,
  ) {}

  async open(scope: Scope): Promise<void> {
    if ((await this.site.texts()).version > 0) return;
    await this.site.saveTexts(scope, { ...TEXTS, version: 0 });
    for (const letter of LETTERS) await this.messages.receive(letter, '198.51.100.24');
  }
}
