import type { HopResponse } from '../../../platform/outbound/door';
import { gain, loss, remark, type Mark } from './marks';
import { valuesOf, type Ask } from './responses';

// A reserved name, which no site has a reason to trust.
const FOREIGN_ORIGIN = 'https://parapet.invalid';

export async function gradeCors(page: HopResponse, ask: Ask): Promise<Mark> {
  const url = new URL(page.url);
  url.username = url.password = '';
  const answer = await ask({
    url: url.href,
    method: 'OPTIONS',
    headers: { origin: FOREIGN_ORIGIN, 'access-control-request-method': 'GET' },
    follow: false,
  });
  if (!answer) {
    return remark(
      'The CORS policy is untested: a preflight request got no answer',
      'Let the site answer OPTIONS requests, if only with 405.',
    );
  }
  const trusted =
    valuesOf(answer, 'Access-Control-Allow-Origin')[0] === FOREIGN_ORIGIN &&
    valuesOf(answer, 'Access-Control-Allow-Credentials')[0] === 'true';
  if (!trusted) return gain(0);
  return loss(
    50,
    'CORS lets any other site read this one as the signed-in visitor',
    'Send Access-Control-Allow-Origin only for origins on a list of your own, or stop sending Access-Control-Allow-Credentials.',
  );
}
