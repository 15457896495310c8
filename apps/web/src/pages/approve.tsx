import type { Tone } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, SECOND } from '@parapet/core';
import { Link2Off, ShieldCheck, ShieldX, TimerOff, type LucideIcon } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { Approval, endingOf, type Ending } from '../features/sign-in/approval';
import { Emblem } from '../ui/emblem';
import { PublicPage } from '../ui/public-page';
import { Loaded } from '../ui/states';

type Outcome = Ending | 'incomplete';

const OUTCOMES: Record<
  Outcome,
  { icon: LucideIcon; tone: Tone; title: string; description: string }
> = {
  approved: {
    icon: ShieldCheck,
    tone: 'good',
    title: 'Sign-in approved',
    description: 'The waiting screen signs in now. You can close this page.',
  },
  denied: {
    icon: ShieldX,
    tone: 'critical',
    title: 'Sign-in denied',
    description: 'Nobody was let in. If someone sent you this link, tell your administrator.',
  },
  locked: {
    icon: ShieldX,
    tone: 'critical',
    title: 'Too many wrong codes',
    description: 'Nobody was let in. Start again on the waiting screen.',
  },
  ended: {
    icon: TimerOff,
    tone: 'neutral',
    title: 'This link has expired or was already used',
    description: 'A link lasts two minutes and works once. Start again on the waiting screen.',
  },
  incomplete: {
    icon: Link2Off,
    tone: 'neutral',
    title: 'The link is incomplete',
    description: 'Scan the QR code again, or open the whole link, with the part after the #.',
  },
};

function Ended({ outcome }: { outcome: Outcome }): ReactElement {
  const { icon, tone, ...words } = OUTCOMES[outcome];
  return <PublicPage emblem={<Emblem icon={icon} tone={tone} />} {...words} />;
}

function Request({ secret }: { secret: string }): ReactElement {
  const query = useCall(api.polipus.open, { body: { secret } });
  const [decided, setDecided] = useState<Ending | null>(null);
  const ending = decided ?? endingOf(query.error);

  // Whether the time is up is the server's to say, so ask it then.
  const { data: request, refetch } = query;
  useEffect(() => {
    if (!request || ending) return undefined;
    const left = Date.parse(request.expiresAt) - Date.now();
    const timer = setTimeout(() => void refetch(), left + SECOND);
    return () => clearTimeout(timer);
  }, [request, ending, refetch]);

  if (ending) return <Ended outcome={ending} />;
  return (
    <PublicPage
      title="Approve this sign-in?"
      description="A browser or a terminal is waiting to be let in."
    >
      <Loaded query={query}>
        {(asked) => <Approval secret={secret} request={asked} onEnd={setDecided} />}
      </Loaded>
    </PublicPage>
  );
}

export default function ApprovePage(): ReactElement {
  const secret = useLocation().hash.slice(1);
  return secret ? <Request key={secret} secret={secret} /> : <Ended outcome="incomplete" />;
}
