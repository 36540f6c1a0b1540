"""Serves moto on loopback, and fills the gaps in its EC2 that the stack meets. Shapes are the EC2 API Reference's."""

import io
import re
import sys
from urllib.parse import parse_qsl, urlencode

from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import run_simple
from werkzeug.wrappers import Request, Response

moto = DomainDispatcherApplication(create_backend_app)
groups = {}
templates = {}
group_of_instance = {}

# What a launch takes from its template, where moto takes only the image. It can attach one interface.
INHERITED = r"InstanceType|KeyName|UserData|IamInstanceProfile\..*|MetadataOptions\..*|NetworkInterface\.1\..*"


def reply(action, body):
    return Response(f"<{action}Response><requestId>1</requestId>{body}</{action}Response>", mimetype="text/xml")


def placement_group(action, query):
    name = query.get("GroupName") or query.get("GroupName.1")
    if action == "CreatePlacementGroup":
        tags = "".join(
            f"<item><key>{value}</key><value>{query[key.replace('.Key', '.Value')]}</value></item>"
            for key, value in query.items()
            if key.endswith(".Key")
        )
        groups[name] = (
            f"<groupName>{name}</groupName><groupId>pg-1</groupId><state>available</state>"
            f"<strategy>{query['Strategy']}</strategy><tagSet>{tags}</tagSet>"
        )
        return reply(action, f"<placementGroup>{groups[name]}</placementGroup>")
    if action == "DeletePlacementGroup":
        del groups[name]
        return reply(action, "<return>true</return>")
    found = f"<item>{groups[name]}</item>" if name in groups else ""
    return reply(action, f"<placementGroupSet>{found}</placementGroupSet>")


def with_placement(match):
    instance, between = match.groups()
    return f"<instanceId>{instance}</instanceId>{between}<groupName>{group_of_instance[instance]}</groupName>"


def application(environ, start_response):
    body = Request(environ).get_data()
    query = dict(parse_qsl(body.decode(), keep_blank_values=True))
    action = query.get("Action", "")
    if "PlacementGroup" in action:
        return placement_group(action, query)(environ, start_response)
    if action == "RunInstances":
        for key, value in templates[query["LaunchTemplate.LaunchTemplateId"]].items():
            if re.fullmatch(INHERITED, name := key.removeprefix("LaunchTemplateData.")):
                query.setdefault(name, value)
        body = urlencode(query).encode()
    environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    response = Response.from_app(moto, environ, buffered=True)
    text = response.get_data(as_text=True)
    if action == "CreateLaunchTemplate":
        templates[re.search(r"lt-\w+", text)[0]] = query
    elif action == "RunInstances":
        group_of_instance[re.search(r"<instanceId>(.+?)<", text)[1]] = query.get("Placement.GroupName", "")
    elif action == "DescribeInstances":
        empty_group = r"<instanceId>(i-\w+)</instanceId>(.*?<placement>)"
        response.set_data(re.sub(empty_group, with_placement, re.sub(r"<groupName\s*/>|<groupName></groupName>", "", text), flags=re.S))
    elif action == "DescribeLaunchTemplateVersions":
        # moto returns a template's own tags as if they were part of its data.
        response.set_data(re.sub(r"<tagSpecificationSet>.*?</tagSpecificationSet>", "", text, flags=re.S))
    return response(environ, start_response)


run_simple("127.0.0.1", int(sys.argv[1]), application, threaded=True)
