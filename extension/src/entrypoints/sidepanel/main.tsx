// Entry point of the side panel.
import { render } from 'preact';
import { Panel } from '../../panel/panel.tsx';
import '../../panel/styles/panel.css';

render(<Panel />, document.getElementById('panel')!);
