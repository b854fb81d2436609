// Lists what can be acted on and checked in a page, for `gen`, `inspect_page` and the live page.
import { selectorFor } from '../../selectors/locate.ts';
import { destinationOf } from '../inspect/controls.ts';
import { inspect } from '../inspect/inspect.ts';
import { listOffers, selectorOfOffer } from '../inspect/offers.ts';

export const install = () => ({ inspect, destinationOf, selectorFor, listOffers, selectorOfOffer });
