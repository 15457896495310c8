import { useEffect, useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { TabSet } from '../../../ui/tabs';
import { useUrlState } from '../../../ui/url-state';
import { OVERVIEW_PATH, returnPath } from '../../session/return-path';
import { useEnter } from '../../session/use-enter';
import { Advice } from '../advice';
import { OtherWays, PassphraseLink } from '../other-ways';
import shared from '../sign-in.module.css';
import { useArrival } from '../use-arrival';
import { usePolipus } from '../use-polipus';
import { UserIdForm } from '../user-id-form';
import { Challenge } from './challenge';
import { FlowProgress } from './flow-progress';
import styles from './portal.module.css';
import { PortalStatus } from './portal-status';
import { SessionStatus } from './session-status';
import { useAnnouncements } from './use-announcements';

export function Portal(): ReactElement {
  const next = useUrlState().get('next');
  const handedOver = useArrival().userId ?? '';
  const { signIn, flow, reset } = usePolipus();
  const [userId, setUserId] = useState(handedOver);
  const [generating, setGenerating] = useState(false);
  useAnnouncements(flow, userId.trim(), useEnter(returnPath(next, OVERVIEW_PATH)));
  useEffect(() => {
    if (handedOver) void signIn.start(handedOver);
  }, [signIn, handedOver]);

  // A tab that was picked by hand holds until the flow moves on.
  const [picked, setPicked] = useState({ tab: '', during: '' });
  const followed = flow.state === 'success' ? 'session' : 'authentication';

  function generate(id: string): void {
    setGenerating(true);
    void signIn.start(id).finally(() => setGenerating(false));
  }

  function startAfresh(): void {
    reset();
    setUserId('');
    setPicked({ tab: '', during: '' });
  }

  const passphraseLink = <PassphraseLink userId={userId} next={next} />;
  const authentication =
    flow.state === 'initial' ? (
      <div className={shared.steps}>
        <Advice inDemo="any Polipus User ID will work" />
        <UserIdForm
          label="Polipus User ID"
          value={userId}
          missing="Please enter your Polipus User ID"
          submit={generating ? 'Generating...' : 'Generate QR Code'}
          busy={generating}
          failure={flow.failure && (flow.failure.message || 'Failed to generate QR code')}
          onChange={setUserId}
          onSubmit={generate}
        />
      </div>
    ) : flow.state === 'success' ? (
      <p>Authentication complete. You are signed in as {userId}.</p>
    ) : (
      <Challenge flow={flow} signIn={signIn} fallback={passphraseLink} />
    );

  return (
    <div className={styles.portal}>
      <header>
        <h1>Polipus Login</h1>
        <p>Scan a code, and approve on your phone. No biometric data reaches the server.</p>
      </header>
      <section className={shared.card} aria-label="Sign in">
        <TabSet
          current={picked.during === flow.state ? picked.tab : followed}
          onChange={(tab) => setPicked({ tab, during: flow.state })}
          tabs={[
            { id: 'authentication', label: 'Authentication', content: authentication },
            {
              id: 'session',
              label: 'Session Status',
              content: <SessionStatus flow={flow} userId={userId} />,
            },
          ]}
        />
        {flow.state === 'initial' ? (
          <OtherWays>{passphraseLink}</OtherWays>
        ) : (
          <Button variant="quiet" onClick={startAfresh}>
            Start New Authentication
          </Button>
        )}
      </section>
      <aside className={styles.side}>
        <FlowProgress key={flow.state} state={flow.state} />
        <PortalStatus />
      </aside>
    </div>
  );
}
