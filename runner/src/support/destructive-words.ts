// Recognises a label or an address that says that it destroys something, or signs the user out.
import { asWords } from '@witness/shared-schema';

export { asWords, saysItSignsOut } from '@witness/shared-schema';

const DESTROYS =
  /\b(delete|remove|destroy|erase|wipe|purge|revoke|terminate|deactivate|unsubscribe|uninstall|(cancel|close|end) (my |your |this |the )?(account|subscription|order|plan|booking|membership)|(empty|move to) (the )?(trash|bin)|(drop|reset|clear) (all )?(data|database|table|history)|factory reset|entfernen|supprimer|effacer|elimina(re?)?|borrar|excluir|apagar|verwijder(en)?)\b|löschen|удалить|删除|刪除|削除|삭제|🗑/u;
export const saysItDestroys = (text: string): boolean => DESTROYS.test(asWords(text));
