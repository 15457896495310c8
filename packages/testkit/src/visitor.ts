import { ApiError, type ApiClient } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';
import {
  api,
  type Endpoint,
  type SingleSignOnOutcome,
  type SingleSignOnPurpose,
} from '@parapet/core';

/** As much of a browser as single sign-on needs: it keeps cookies, and follows redirects. */
export class Visitor {
  readonly cookies = new Map<string, string>();

  constructor(private readonly server: string) {}

  /** With the session that this visitor's cookie holds now. */
  get client(): ApiClient {
    return createClient({ server: this.server, token: this.cookies.get('parapet_session') });
  }

  async start(purpose: SingleSignOnPurpose = {}): Promise<string> {
    return (await this.post<{ url: string }>(api.singleSignOn.start, purpose)).url;
  }

  /** Logs in at the provider, and stops short of Parapet with the provider's answer. */
  async follow(url: string, account: string): Promise<URLSearchParams> {
    let place = new URL(url);
    while (place.origin !== this.server) {
      if (place.pathname.startsWith('/interaction/')) place.searchParams.set('account', account);
      const reply = await this.fetch(place);
      const [location, text] = [reply.headers.get('location'), await reply.text()];
      if (!location) throw new Error(`The provider answered ${reply.status}: ${text}`);
      place = new URL(location, place);
    }
    return place.searchParams;
  }

  async answerFor(account: string, purpose?: SingleSignOnPurpose): Promise<URLSearchParams> {
    return this.follow(await this.start(purpose), account);
  }

  finish(answer: URLSearchParams): Promise<SingleSignOnOutcome> {
    return this.post(api.singleSignOn.finish, { answer: answer.toString() });
  }

  private async post<Answer>({ path }: Endpoint, body: object): Promise<Answer> {
    const reply = await this.fetch(new URL(path, this.server), JSON.stringify(body));
    const text = await reply.text();
    if (reply.ok) return JSON.parse(text) as Answer;
    throw new ApiError({ status: reply.status, text, header: (name) => reply.headers.get(name) });
  }

  private async fetch(url: URL, body?: string): Promise<Response> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const reply = await fetch(url, {
      method: body ? 'POST' : 'GET',
      redirect: 'manual',
      headers: { cookie, 'content-type': 'application/json', origin: this.server },
      body,
    });
    for (const line of reply.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      this.cookies.set(name, value);
    }
    return reply;
  }
}
