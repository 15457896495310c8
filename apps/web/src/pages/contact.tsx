import { Building2, Clock, LifeBuoy, Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { MessageForm, useConfirmation, within } from '../features/public/message-form';
import { SiteFrame } from '../features/public/site-frame';
import {
  Beside,
  Confirmation,
  EmailLink,
  FormCard,
  Intro,
  Tile,
} from '../features/public/site-parts';
import { EmergencyTile } from '../features/public/support-tiles';
import { useSiteTexts } from '../features/public/use-site-texts';
import { LinkButton } from '../ui/button';
import { toast } from '../ui/toast';

function WaysIn(): ReactElement {
  const { generalEmail, responseTime, enterpriseHours } = useSiteTexts();
  return (
    <>
      {generalEmail && (
        <Tile title="General Enquiries" icon={Mail}>
          <EmailLink email={generalEmail} />
        </Tile>
      )}
      <EmergencyTile />
      {responseTime && (
        <Tile title="Response Time" icon={Clock}>
          <p>Within {responseTime}</p>
        </Tile>
      )}
      {enterpriseHours && (
        <Tile title="Enterprise Support" icon={Building2}>
          <p>Available {enterpriseHours}</p>
        </Tile>
      )}
      <Tile title="Already a client?" icon={LifeBuoy}>
        <p>
          Ask for help in the <Link to="/support">Support Center</Link>.
        </p>
      </Tile>
    </>
  );
}

export default function ContactPage(): ReactElement {
  const { operatorName, responseTime } = useSiteTexts();
  const navigate = useNavigate();
  const [sent, confirmSent] = useConfirmation(() => void navigate('/home'));

  function onSent(): void {
    confirmSent();
    const description = `Our team will contact you ${within(responseTime)}.`;
    toast({ title: 'Message sent successfully!', description });
  }

  if (sent) {
    return (
      <SiteFrame title="Contact Sales">
        <Confirmation heading={<h1>Message Sent Successfully!</h1>}>
          <p>
            Thank you for contacting {operatorName.replace(/\.$/, '') || 'us'}. Our team will
            respond {within(responseTime)}.
          </p>
          <p>Redirecting to platform overview...</p>
          <LinkButton variant="primary" to="/home">
            Continue to Platform
          </LinkButton>
        </Confirmation>
      </SiteFrame>
    );
  }

  return (
    <SiteFrame title="Contact Sales">
      <Intro title="Contact Sales">
        Tell us what you need to protect, and we will get back to you.
      </Intro>
      <Beside aside={<WaysIn />}>
        <FormCard title="Send Us a Message">
          <MessageForm to="contact" onSent={onSent} />
          <p>
            By sending this form you agree to our{' '}
            <Link to="/privacy-policy" target="_blank">
              Privacy Policy
            </Link>{' '}
            and{' '}
            <Link to="/terms-of-service" target="_blank">
              Terms of Service
            </Link>
            .
          </p>
        </FormCard>
      </Beside>
    </SiteFrame>
  );
}
