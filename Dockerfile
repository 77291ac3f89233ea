FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home battleaxe \
    && install -d -o battleaxe /data

USER 10001
WORKDIR /data
VOLUME /data
ENV BATTLEAXE_HEALTH_PORT=8080
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["battleaxe", "health"]
CMD ["battleaxe", "run"]
