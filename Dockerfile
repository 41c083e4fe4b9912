ARG BASE=python:3.13-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY scripts/pins/build.txt scripts/pins/runtime.txt ./
# The build tools get an environment of their own, which stays out of the image.
RUN python -m venv /opt/build \
    && python -m venv --without-pip /opt/ludo \
    && /opt/build/bin/pip install --no-deps --require-hashes -r build.txt \
    && /opt/build/bin/pip --python /opt/ludo install --no-deps --require-hashes -r runtime.txt
COPY pyproject.toml README.md ./
COPY service service
COPY clients/js/src clients/js/src
RUN /opt/build/bin/hatchling build --target wheel \
    && /opt/build/bin/pip --python /opt/ludo install --no-deps --no-index dist/*.whl

FROM ${BASE}
RUN useradd --no-log-init --uid 10001 --user-group --home-dir /data ludo \
    && install -d -o ludo -g ludo /data
COPY --from=build /opt/ludo /opt/ludo
ENV PATH=/opt/ludo/bin:$PATH LUDO_HOST=0.0.0.0 LUDO_PORT=8000 LUDO_DATA_DIR=/data/games
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import os, sys, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['LUDO_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["ludo"]
CMD ["serve"]
