// Lists what can be acted on and checked in a page, for `gen` and `inspect_page`.
import { selectorFor } from '../../selectors/locate.ts';
import { destinationOf } from '../inspect/controls.ts';
import { inspect } from '../inspect/inspect.ts';

export const install = () => ({ inspect, destinationOf, selectorFor });
