import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { CasesModule } from '../cases/cases.module';
import { ExplorersModule } from '../explorers/explorers.module';
import { KnowledgeModule } from '../knowledge/knowledge.module';
import { AddressesController } from './addresses.controller';
import { walletMigrations } from './addresses.migrations';
import { Bookkeeper } from './bookkeeper';
import { Campaigns } from './campaigns';
import { Histories } from './histories';
import { Ledger } from './ledger';
import { PaymentCases } from './payment-cases';
import { Rescreening } from './rescreening';
import { ScreeningModule } from './screening/screening.module';
import { WalletAlerts } from './wallet-alerts';
import { PaymentRow, TransactionRow, WalletRow } from './wallet.entity';
import { WalletsService } from './wallets.service';

@Module({
  imports: [AlertsModule, CasesModule, ExplorersModule, KnowledgeModule, ScreeningModule],
  controllers: [AddressesController],
  providers: [
    Bookkeeper,
    Campaigns,
    Histories,
    Ledger,
    PaymentCases,
    Rescreening,
    WalletAlerts,
    WalletsService,
  ],
  exports: [WalletsService],
})
export class AddressesModule {}

export const addresses: ServerModule = {
  module: AddressesModule,
  entities: [WalletRow, TransactionRow, PaymentRow],
  migrations: walletMigrations,
};
