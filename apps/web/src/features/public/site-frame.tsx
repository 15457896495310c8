import { LifeBuoy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { LinkButton } from '../../ui/button';
import { Logo } from '../../ui/logo';
import { DocumentTitle } from '../../ui/page';
import { OnlineIndicator } from './online-indicator';
import styles from './site-frame.module.css';
import { useSiteTexts } from './use-site-texts';

const YEAR = new Date().getFullYear();

interface SiteFrameProps {
  title: string;
  /** What the indicator says while the server answers. */
  online?: string;
  children: ReactNode;
}

/** The header and footer around a page that anyone may see. */
export function SiteFrame({
  title,
  online = 'System Online',
  children,
}: SiteFrameProps): ReactElement {
  const { operatorName } = useSiteTexts();
  return (
    <div className={styles.frame}>
      <DocumentTitle title={title} />
      <header className={styles.header}>
        <Link to="/" aria-label="Parapet home">
          <Logo />
        </Link>
        <OnlineIndicator label={online} />
        <LinkButton to="/support" icon={LifeBuoy}>
          Support
        </LinkButton>
      </header>
      <main className={styles.main}>{children}</main>
      <footer className={styles.footer}>
        <span>{operatorName ? `© ${YEAR} ${operatorName}` : 'Powered by Parapet'}</span>
        <nav aria-label="About">
          <Link to="/privacy-policy">Privacy Policy</Link>
          <Link to="/terms-of-service">Terms of Service</Link>
          <Link to="/support">Support</Link>
          <Link to="/contact">Contact Sales</Link>
        </nav>
      </footer>
    </div>
  );
}
