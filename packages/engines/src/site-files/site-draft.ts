import { unescape } from 'node:querystring';
import {
  MAX_CHECK_INTERVAL,
  MAX_CHECK_TIMEOUT,
  MAX_TAGS,
  MIN_CHECK_INTERVAL,
  newWebsiteSchema,
  type WebsiteChanges,
} from '@parapet/core';
import { asLine } from './loose';
import type { SiteEntry } from './site-file';

const REVIEW_TAG = 'needs-review';

const RANGES = {
  checkInterval: ['The interval', MIN_CHECK_INTERVAL, MAX_CHECK_INTERVAL, ' s'],
  retryInterval: ['The retry interval', 10, 3600, ' s'],
  timeout: ['The time-out', 1, MAX_CHECK_TIMEOUT, ' s'],
  failuresBeforeAlert: ['The count of failures before an alert', 1, 100, ''],
  maxRedirects: ['The limit on redirects', 0, 20, ''],
  latencyLimit: ['The latency limit', 1, 60_000, ' ms'],
} as const;

/** Another product's monitor on its way to being a site, with all that is lost on the way. */
export class SiteDraft {
  readonly name: string;
  readonly settings: WebsiteChanges = {};
  private readonly notes = new Set<string>();
  private readonly tags = new Set<string>();
  private refusal?: string;
  private unfinished = false;

  constructor(name: unknown, fallback: string) {
    const given = asLine(name, Infinity);
    this.name = asLine(given, 200) || fallback;
    if (given.length > 200) this.note('The name was cut to 200 characters');
  }

  /** What is given is checked by `finish`. */
  set(settings: { [Field in keyof WebsiteChanges]?: unknown }): void {
    Object.assign(this.settings, settings);
  }

  /** The nearest that Parapet allows. */
  fit(field: keyof typeof RANGES, wanted: number): void {
    const [label, min, max, unit] = RANGES[field];
    if (Number.isNaN(wanted)) return this.refuse(`${label} cannot be read`);
    const value = Math.min(Math.max(Math.round(wanted), min), max);
    if (wanted < min || wanted > max)
      this.note(`${label} was ${wanted < min ? 'raised' : 'lowered'} to ${value}${unit}`);
    this.settings[field] = value;
  }

  /** A user name and password in it become basic authentication. */
  address(url: string): void {
    const [, scheme = '', userinfo, rest = ''] = /^(https?:\/\/)([^/?#]*)@(.*)$/is.exec(url) ?? [];
    if (userinfo === undefined) return this.set({ url });
    const [user = '', ...password] = userinfo.split(':');
    this.set({
      url: scheme + rest,
      authMethod: 'basic',
      authUser: unescape(user),
      authSecret: unescape(password.join(':')),
    });
  }

  tag(name: unknown, value: unknown = ''): void {
    const tag = asLine([asLine(name, 100), asLine(value, 100)].filter(Boolean).join(':'), 100);
    if (tag) this.tags.add(tag);
  }

  note(sentence: string): void {
    this.notes.add(sentence);
  }

  /** The site checks less than the monitor did. */
  weaken(sentence: string): void {
    this.note(sentence);
    this.tag(REVIEW_TAG);
  }

  /** As it stands the site would fail for no fault of its own, so it comes paused. */
  hold(sentence: string): void {
    this.weaken(`${sentence}, so it is paused`);
    this.unfinished = true;
  }

  refuse(reason: string): void {
    this.refusal ??= reason;
  }

  finish(): SiteEntry {
    const { name, unfinished, refusal } = this;
    if (refusal) return { name, settings: null, notes: [refusal] };
    if (this.tags.size > MAX_TAGS) this.note(`Only the first ${MAX_TAGS} tags were kept`);
    const settings = {
      ...this.settings,
      ...(unfinished && { monitoringEnabled: false }),
      name,
      tags: [...this.tags].slice(0, MAX_TAGS),
    };
    const { error } = newWebsiteSchema.safeParse(settings);
    if (!error) return { name, settings, notes: [...this.notes], unfinished };
    return { name, settings: null, notes: error.issues.map(({ message }) => message) };
  }
}
