import { StatusScreen } from './features/status-pages/public/status-screen';
import { mount } from './ui/mount';

mount(<StatusScreen name={location.pathname.split('/')[2] ?? ''} />);
