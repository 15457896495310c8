import { App } from './app/app';
import { mount } from './ui/mount';

mount(<App />);
