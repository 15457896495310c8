import type { ReactElement } from 'react';
import { MessageForm, useConfirmation, within } from '../features/public/message-form';
import { SiteFrame } from '../features/public/site-frame';
import { Beside, Confirmation, FormCard, Intro, Tiles } from '../features/public/site-parts';
import {
  ChatTile,
  EmailSupportTile,
  EmergencyTile,
  EnterpriseTile,
  HoursTile,
  ResourcesTile,
} from '../features/public/support-tiles';
import { useSiteTexts } from '../features/public/use-site-texts';

export default function SupportPage(): ReactElement {
  const { responseTime } = useSiteTexts();
  const [sent, confirmSent] = useConfirmation();
  return (
    <SiteFrame title="Support Center">
      <Intro title="Support Center">
        Locked out, stuck, or seeing something wrong? Write to us, or look in the manual.
      </Intro>
      <Tiles>
        <EmergencyTile />
        <EmailSupportTile />
        <ChatTile />
      </Tiles>
      <Beside
        aside={
          <>
            <HoursTile />
            <ResourcesTile />
            <EnterpriseTile />
          </>
        }
      >
        <FormCard title="Submit a Support Request">
          {sent ? (
            <Confirmation heading={<h3>Request Submitted!</h3>}>
              <p>We've received your support request and will respond {within(responseTime)}.</p>
            </Confirmation>
          ) : (
            <MessageForm to="support" onSent={confirmSent} />
          )}
        </FormCard>
      </Beside>
    </SiteFrame>
  );
}
