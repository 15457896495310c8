import { Bitcoin } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Row } from '../../ui/layout';
import { ADDRESS_PARAMETER, cryptoPath } from './wallet-paths';

// Only its shape, which no digest has. The analysis says whether it is valid.
const WALLET_LIKE = /^(?![\da-f]+$|0x[\da-f]{64}$)(?:bitcoincash:)?[a-z\d]{26,106}$/i;

/** Leads from an address that was come across, on any page, to its analysis. */
export function AnalyzeLink({ value }: { value: string }): ReactElement | null {
  if (!WALLET_LIKE.test(value)) return null;
  return (
    <Row>
      <LinkButton icon={Bitcoin} to={cryptoPath({ [ADDRESS_PARAMETER]: value })}>
        Analyze as a wallet
      </LinkButton>
    </Row>
  );
}
