"""What a worker imports to take the server's jobs. Each app registers its own in a `jobs.py`."""

from django.utils.module_loading import autodiscover_modules

from medgame import web

web.setup()
autodiscover_modules("jobs")
