import {
  BookOpen,
  Building2,
  Check,
  CircleHelp,
  Clock,
  Library,
  Mail,
  MessageCircle,
  Siren,
  Users,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { LinkButton } from '../../ui/button';
import { EmailLink, Tile } from './site-parts';
import { useSiteTexts } from './use-site-texts';

// Each tile that rests on the operator's texts draws nothing while they are not set.

export function EmergencyTile(): ReactElement | null {
  const { emergencyEmail, emergencyResponseTime, emergencyHours } = useSiteTexts();
  if (!emergencyEmail) return null;
  const terms = [emergencyResponseTime && `Response under ${emergencyResponseTime}`, emergencyHours]
    .filter(Boolean)
    .join(', ');
  return (
    <Tile title="Emergency" icon={Siren}>
      {terms && <p>{terms}</p>}
      <EmailLink email={emergencyEmail} />
    </Tile>
  );
}

export function EmailSupportTile(): ReactElement | null {
  const { supportEmail, responseTime } = useSiteTexts();
  if (!supportEmail) return null;
  return (
    <Tile title="Email Support" icon={Mail}>
      {responseTime && <p>Response under {responseTime}</p>}
      <EmailLink email={supportEmail} />
    </Tile>
  );
}

export function ChatTile(): ReactElement | null {
  const { chatLink, chatHours } = useSiteTexts();
  if (!chatLink) return null;
  return (
    <Tile title="Live Chat" icon={MessageCircle}>
      {chatHours && <p>{chatHours}</p>}
      <LinkButton small to={chatLink} target="_blank" rel="noreferrer">
        Start Chat
      </LinkButton>
    </Tile>
  );
}

export function HoursTile(): ReactElement | null {
  const { emergencyHours, chatHours, responseTime, phoneHours } = useSiteTexts();
  const hours = Object.entries({
    Emergency: emergencyHours,
    'Live Chat': chatHours,
    Email: responseTime && `Response within ${responseTime}`,
    Phone: phoneHours,
  }).filter(([, when]) => when);
  if (hours.length === 0) return null;
  return (
    <Tile title="Support Hours" icon={Clock}>
      <dl>
        {hours.map(([channel, when]) => (
          <div key={channel}>
            <dt>{channel}</dt>
            <dd>{when}</dd>
          </div>
        ))}
      </dl>
    </Tile>
  );
}

export function ResourcesTile(): ReactElement {
  const { forumLink } = useSiteTexts();
  return (
    <Tile title="Helpful Resources" icon={Library}>
      <ul>
        <li>
          <Link to="/manual">
            <BookOpen /> Documentation
          </Link>
        </li>
        <li>
          <Link to="/manual/faq">
            <CircleHelp /> FAQ
          </Link>
        </li>
        {forumLink && (
          <li>
            <a href={forumLink} target="_blank" rel="noreferrer">
              <Users /> Community Forum
            </a>
          </li>
        )}
      </ul>
    </Tile>
  );
}

export function EnterpriseTile(): ReactElement | null {
  const { enterpriseBenefits, upgradeLink } = useSiteTexts();
  if (enterpriseBenefits.length === 0 && !upgradeLink) return null;
  return (
    <Tile title="Enterprise Support" icon={Building2}>
      {enterpriseBenefits.length > 0 && (
        <ul>
          {enterpriseBenefits.map((benefit, index) => (
            <li key={index}>
              <Check /> {benefit}
            </li>
          ))}
        </ul>
      )}
      {upgradeLink && (
        <LinkButton to={upgradeLink} target="_blank" rel="noreferrer">
          Upgrade to Enterprise
        </LinkButton>
      )}
    </Tile>
  );
}
