// Chooses how a table is shown. Poker's code is fetched only for a poker table.

/** @import { RemoteTable } from "../net/remote_table.js" */

import { TableView } from "./table_view.js";

/** @type {(table: RemoteTable) => Promise<typeof TableView>} */
export const viewClassFor = async (table) =>
  table.state.board?.poker ? (await import("../poker/poker_view.js")).PokerView : TableView;
