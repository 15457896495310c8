import { expect, it } from 'vitest';
import { addToFeed, MAX_FEED_EVENTS } from './feed';

const feedOf = (pushes) => pushes.reduce((feed, push) => addToFeed(feed, push, new Date()), []);
const zeroDay = (exploitSignature) => ({ type: 'zero_day_detected', data: { exploitSignature } });

it('gives each kind of detection its severity and service, newest first', () => {
  const payment = { amountUnits: '40000000', currency: 'btc', ransomwareFamily: 'FoldLock' };
  const feed = feedOf([
    { type: 'threat_intelligence_updated', data: { ioc: 'bad.example', count: 1 } },
    zeroDay('SIG-1'),
    { type: 'network_threat_detected', data: { id: 'a', severity: 'low', description: 'A scan' } },
    { type: 'ransomware_payment_detected', data: payment },
  ]);
  expect(feed.map(({ severity, service, message }) => [severity, service, message])).toEqual([
    ['critical', 'Crypto Tracking', 'Ransomware payment detected: 0.4 BTC to FoldLock'],
    ['low', 'Network Forensics', 'A scan'],
    ['critical', 'Zero-Day Detection', 'Zero-day exploit detected: SIG-1'],
    ['high', 'Advanced Threat Intel', 'New threat IOC detected: bad[.]example'],
  ]);
});

it('drops the oldest once it is full', () => {
  const feed = feedOf(Array.from({ length: MAX_FEED_EVENTS + 1 }, (_, at) => zeroDay(`SIG-${at}`)));
  expect(feed).toHaveLength(MAX_FEED_EVENTS);
  expect(feed.at(-1).message).toMatch(/SIG-1$/);
});
